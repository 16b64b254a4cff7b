import { render, svg } from 'lit';
import { FONT_FAMILY, PNG_WIDTH } from '../../draw/scene.ts';
import { EMBEDDED_FONT } from './embedded-font.ts';

/** An entry of a legend. */
export interface Key {
  label: string;
  color: string;
  /** It stands for a line, not an area. */
  line?: boolean;
}

/** A picture with all that it needs to be understood away from the page. */
export interface Sheet {
  title: string;
  subtitle?: string;
  legend: Key[];
  source: string;
  /** The picture alone, with a `viewBox`. */
  toSvg: (width: number) => Promise<SVGSVGElement>;
}

const WIDTH = 800;
const MARGIN = 28;
const INNER = WIDTH - 2 * MARGIN;
const PAINTS = ['fill', 'stroke', 'color', 'stop-color'];

const ruler = new OffscreenCanvas(1, 1).getContext('2d')!;

function widthOf(text: string, size: number, weight = 400): number {
  ruler.font = `${weight} ${size}px ${FONT_FAMILY}`;
  // The file may be opened where a wider font stands in.
  return 1.08 * ruler.measureText(text).width;
}

function wrap(text: string, size: number, weight: number): string[] {
  const lines: string[] = [];
  for (const word of text.match(/\S{1,40}\s*/gu) ?? []) {
    if (lines.length > 0 && widthOf(lines.at(-1) + word, size, weight) <= INNER) lines.push(lines.pop() + word);
    else lines.push(word);
  }
  return lines;
}

/** Sets the parts one under another. */
async function layOut({ title, subtitle = '', legend, source, toSvg }: Sheet) {
  let y = MARGIN;
  const paragraph = (text: string, size: number, color: string, weight = 400) =>
    wrap(text, size, weight).map((line) => {
      y += Math.round(1.35 * size);
      return svg`<text x=${MARGIN} y=${y - Math.round(0.35 * size)} font-size=${size} font-weight=${weight} fill=${color}
        >${line}</text>`;
    });
  const head = [paragraph(title, 19, 'var(--text)', 600), paragraph(subtitle, 13, 'var(--muted)')];

  let x = WIDTH;
  y += 6;
  const keys = legend.map(({ label, color, line }) => {
    const width = 34 + widthOf(label, 12);
    if (x + width > WIDTH - MARGIN) {
      x = MARGIN;
      y += 20;
    }
    const height = line ? 3 : 12;
    x += width;
    return svg`<g transform="translate(${x - width} ${y - 8})">
      <rect y=${-height / 2} width="12" height=${height} rx="2" fill=${color}></rect>
      <text x="18" y="4" font-size="12" fill="var(--text)">${label}</text>
    </g>`;
  });

  const picture = await toSvg(INNER);
  const { width, height } = picture.viewBox.baseVal;
  const box = { x: MARGIN, y: y + 8, width: INNER, height: (INNER * height) / width };
  for (const [name, value] of Object.entries(box)) picture.setAttribute(name, String(value));
  picture.setAttribute('font-family', FONT_FAMILY);
  picture.setAttribute('font-size', '11.5');
  picture.setAttribute('color', 'var(--muted)');
  picture.setAttribute('overflow', 'visible');
  picture.querySelectorAll('style').forEach((style) => style.remove());
  y += box.height + 20;

  const foot = paragraph(`${source} Made with Frobenius.`, 11, 'var(--muted)');
  const total = Math.ceil(y + MARGIN);
  return svg`<svg width=${WIDTH} height=${total} viewBox="0 0 ${WIDTH} ${total}" font-family=${FONT_FAMILY}>
    <title>${title}</title>
    <rect width="100%" height="100%" fill="#fff"></rect>
    ${head}${keys}${picture}${foot}
  </svg>`;
}

/** Other programs know none of the page's variables, so each paint becomes the colour that it is in the light theme. */
function fixPaints(picture: SVGElement): void {
  const fixed = [picture, ...picture.querySelectorAll<SVGElement>('*')].flatMap((shape) =>
    PAINTS.filter((paint) =>
      /var\(|currentcolor/i.test(`${shape.getAttribute(paint)}${shape.style.getPropertyValue(paint)}`),
    ).map((paint) => ({ shape, paint, color: getComputedStyle(shape).getPropertyValue(paint) })),
  );
  for (const { shape, paint, color } of fixed) {
    shape.style.removeProperty(paint);
    shape.setAttribute(paint, color);
  }
}

export async function svgOf(sheet: Sheet): Promise<Blob> {
  const template = await layOut(sheet);
  const stage = document.body.appendChild(Object.assign(document.createElement('div'), { className: 'on-paper' }));
  render(template, stage);
  const picture = stage.querySelector('svg')!;
  fixPaints(picture);
  stage.remove();
  picture.appendChild(document.createElementNS(picture.namespaceURI, 'style')).textContent = EMBEDDED_FONT;
  const markup = new XMLSerializer().serializeToString(picture).replaceAll(/<!--.*?-->/g, '');
  return new Blob([markup], { type: 'image/svg+xml' });
}

export async function pngOf(sheet: Sheet): Promise<Blob> {
  const image = Object.assign(new Image(), { src: URL.createObjectURL(await svgOf(sheet)) });
  await image.decode();
  const canvas = new OffscreenCanvas(PNG_WIDTH, Math.round((PNG_WIDTH * image.height) / image.width));
  canvas.getContext('2d')!.drawImage(image, 0, 0, canvas.width, canvas.height);
  URL.revokeObjectURL(image.src);
  return canvas.convertToBlob();
}

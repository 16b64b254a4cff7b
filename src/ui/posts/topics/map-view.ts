import { Task } from '@lit/task';
import { html, nothing, svg } from 'lit';
import { customElement, query, state } from 'lit/decorators.js';
import { styleMap } from 'lit/directives/style-map.js';
import { NONE, passing } from '../../../core/columns.ts';
import { plural } from '../../../core/text.ts';
import { categoryColor, THEMES } from '../../../draw/palette.ts';
import { NO_TOPIC } from '../../../posts/topics/edit.ts';
import { draw, type Plot } from '../../parts/chart.ts';
import { customFigure } from '../../parts/figure.ts';
import { Zoom } from '../../parts/zoom.ts';
import { describeError, save } from '../../run.ts';
import { results } from '../../session.ts';
import { SceneElement } from '../scene-element.ts';
import { moodsIn, narrow, VIEW } from '../scene.ts';
import { boundsOf, centresOf, enclosed, fit, nearest, paint, type Point, project, type Projection } from './dots.ts';
import { uncovered } from './figures.ts';

const COLOURINGS = ['Topic', 'Theme', 'Sentiment'] as const;
const CLOSEST = 40;
const REACH = 10;
const LETTER_WIDTH = 7;
const LABEL_HEIGHT = 24;
const LONGEST_TIP = 280;
/** An exported figure has at most this many dots, evenly picked. */
const MOST_EXPORTED = 20_000;
const GREY = THEMES.light.neutral;

type Colouring = (typeof COLOURINGS)[number];

/** A canvas needs the colour that a variable of the page stands for. */
function resolved(color: string, within: HTMLElement): string {
  within.style.outlineColor = color;
  return getComputedStyle(within).outlineColor;
}

/** Each post as a dot near those like it. A lasso makes the posts that it encloses a filter. */
@customElement('f-post-map')
export class PostMap extends SceneElement {
  @state() private colouring: Colouring = 'Topic';
  @state() private isLassoing = false;
  @state() private lasso?: Point[];
  @state() private hovered?: { post: number; at: Point };
  @query('canvas') private canvas!: HTMLCanvasElement;
  private readonly zoom = new Zoom(this, '.post-map canvas', CLOSEST);
  private image?: ImageData;
  /** What the canvas was last painted from. */
  private painted: unknown[] = [];

  private readonly places = new Task(this, {
    args: () => [this.scene.run] as const,
    task: () => results.posts.exploring.places(),
  });

  private readonly dots = new Task(this, {
    args: () => [this.places.value, this.scene.overview, this.colouring] as const,
    task: async ([places, , colouring]) => {
      const { cards, topicOf, moodOf, isSelected } = await results.posts.exploring.dots(this.selection);
      if (places?.length !== 2 * topicOf.length) return undefined;
      const themes = [...new Set(cards.map(({ theme }) => theme!))];
      const themeOf = cards.map(({ theme }) => themes.indexOf(theme!));
      const keys = (names: string[]) => [
        ...names.map((label, at) => ({ label, color: categoryColor(at) })),
        { label: NO_TOPIC, color: GREY },
      ];
      const [colorOf, legend] =
        colouring === 'Sentiment'
          ? [moodOf, moodsIn(this.scene).map(({ name, color }) => ({ label: name, color }))]
          : colouring === 'Theme' && themes[0]
            ? [topicOf.map((topic) => themeOf[topic] ?? NONE), keys(themes)]
            : [topicOf, keys(cards.map(({ name }) => name))];
      const centres = centresOf(places, topicOf, cards.length, isSelected).map((centre) => ({
        ...centre,
        name: cards[centre.topic]!.name,
      }));
      const colors = legend.map(({ color }) => resolved(color, this));
      // Topics are named on the map itself.
      return {
        places,
        colorOf,
        colors,
        isSelected,
        centres,
        bounds: boundsOf(places),
        legend: colorOf === topicOf ? legend.slice(-1) : legend,
      };
    },
  });

  private readonly tip = new Task(this, {
    args: () => [this.hovered?.post] as const,
    task: async ([post]) => (post === undefined ? undefined : results.posts.row(post)),
  });

  private get projection(): Projection {
    return fit(this.dots.value!.bounds, this.zoom.size, this.zoom.view);
  }

  private labelsFor(projection: Projection, { width, height }: { width: number; height: number }) {
    const labels = this.dots.value!.centres.map(({ name, x, y }) => {
      const [left, top] = project(projection, x, y);
      const text = name
        .split(', ')
        .slice(0, this.zoom.view.k > 2 ? 3 : 1)
        .join(', ')
        .slice(0, 40);
      const letters = text.length + (text.match(/[\u2e80-\ud7ff]/g)?.length ?? 0);
      return { name, text, left, top, width: LETTER_WIDTH * letters + 16 };
    });
    const isInside = (label: (typeof labels)[number]) =>
      label.left > label.width / 2 &&
      label.left < width - label.width / 2 &&
      label.top > LABEL_HEIGHT &&
      label.top < height - LABEL_HEIGHT;
    return uncovered(labels.filter(isInside), LABEL_HEIGHT);
  }

  private radiusFor(posts: number): number {
    return Math.min(4, Math.max(0.8, 150 / Math.sqrt(posts)) * this.zoom.view.k ** 0.4);
  }

  override updated(): void {
    const { canvas, zoom } = this;
    const dots = this.dots.value;
    const from = [dots, zoom.view, zoom.size];
    if (!dots || zoom.size.width === 0 || from.every((part, at) => part === this.painted[at])) return;
    this.painted = from;
    const density = Math.min(2, devicePixelRatio);
    const [width, height] = [zoom.size.width, zoom.size.height].map((side) => Math.round(density * side)) as Point;
    if (this.image?.width !== width || this.image.height !== height) {
      Object.assign(canvas, { width, height });
      this.image = new ImageData(width, height);
    }
    const { scale, offset } = this.projection;
    const dense = {
      scale: scale.map((own) => density * own) as Point,
      offset: offset.map((own) => density * own) as Point,
    };
    paint(this.image, dots, dense, density * this.radiusFor(dots.colorOf.length));
    canvas.getContext('2d')!.putImageData(this.image, 0, 0);
  }

  /** What is in view, as shapes. */
  private async toSvg(width: number): Promise<SVGSVGElement> {
    const { places, colorOf, legend, colors, isSelected } = this.dots.value!;
    const { size } = this.zoom;
    const step = Math.ceil(colorOf.length / MOST_EXPORTED);
    const { projection } = this;
    const dots = Array.from(
      passing(colorOf.length, (post) => post % step === 0),
      (post) => {
        const [x, y] = project(projection, places[2 * post]!, places[2 * post + 1]!);
        const isOut = isSelected?.[post] === 0;
        const place = isOut ? Infinity : colorOf[post]!;
        const own = legend.length > 1 ? legend.map(({ color }) => color) : colors;
        return { x, y, fill: own[Math.min(own.length - 1, place)], opacity: isOut ? 0.15 : 0.85 };
      },
    ).filter(({ x, y }) => x > 0 && y > 0 && x < size.width && y < size.height);
    const labels = this.labelsFor(projection, size);
    const options = (plot: Plot) => ({
      height: (width * size.height) / size.width,
      marginTop: 0,
      marginBottom: 0,
      marginLeft: 0,
      x: { domain: [0, size.width], axis: null },
      y: { domain: [size.height, 0], axis: null },
      marks: [
        plot.dot(dots, {
          x: 'x',
          y: 'y',
          fill: 'fill',
          fillOpacity: { value: 'opacity', scale: null },
          r: this.radiusFor(colorOf.length / step),
        }),
        plot.text(labels, {
          x: 'left',
          y: 'top',
          text: 'text',
          fill: 'var(--text)',
          stroke: 'var(--surface)',
          fontWeight: 600,
        }),
      ],
    });
    return draw(await import('../../parts/plot.ts'), options, width) as SVGSVGElement;
  }

  private async keep(corners: Point[]): Promise<void> {
    const posts = enclosed(this.dots.value!.places, this.projection, corners);
    this.lasso = undefined;
    this.isLassoing = false;
    if (posts.length === 0) return;
    const area = await results.posts.addArea(posts);
    save(this.scene.run);
    await narrow(this.scene, { area });
  }

  private keepVisible(): Promise<void> {
    const { width, height } = this.zoom.size;
    return this.keep([
      [0, 0],
      [width, 0],
      [width, height],
      [0, height],
    ]);
  }

  private hover({ offsetX, offsetY, buttons }: MouseEvent): void {
    const dots = this.dots.value;
    const at: Point = [offsetX, offsetY];
    const post = dots && !buttons ? nearest(dots, this.projection, at, REACH) : undefined;
    if (post !== this.hovered?.post) this.hovered = post === undefined ? undefined : { post, at };
  }

  private open(event: MouseEvent): void {
    this.hover(event);
    if (!this.hovered) return;
    this.scene.workspace.choose({ likePost: this.hovered.post });
    this.scene.workspace.turnTo(VIEW.posts);
  }

  private renderLasso() {
    const begin = (event: PointerEvent) => {
      (event.currentTarget as Element).setPointerCapture(event.pointerId);
      this.lasso = [[event.offsetX, event.offsetY]];
    };
    const extend = ({ offsetX, offsetY }: PointerEvent) => (this.lasso &&= [...this.lasso, [offsetX, offsetY]]);
    return html`<svg
      class="lasso"
      @pointerdown=${begin}
      @pointermove=${extend}
      @pointerup=${() => this.lasso && this.keep(this.lasso)}
    >
      ${this.lasso && svg`<polygon points=${this.lasso.join(' ')} />`}
    </svg>`;
  }

  private renderTip() {
    const { hovered, zoom } = this;
    const row = this.tip.value;
    if (!hovered || row?.post !== hovered.post) return nothing;
    const [x, y] = hovered.at;
    const { width, height } = zoom.size;
    const place = {
      ...(x < width / 2 ? { left: `${x + REACH}px` } : { right: `${width - x + REACH}px` }),
      ...(y < height / 2 ? { top: `${y + REACH}px` } : { bottom: `${height - y + REACH}px` }),
    };
    return html`<div class="post-tip" dir="auto" style=${styleMap(place)}>
      ${row.text.slice(0, LONGEST_TIP)}<small>${this.scene.found.topicNames[row.group! - 1] ?? NO_TOPIC}</small>
    </div>`;
  }

  private renderNames() {
    const { error } = this.places;
    if (error) return html`<p class="problem" role="alert">${describeError(error)}</p>`;
    if (!this.dots.value) return html`<p class="empty">Laying out the posts…</p>`;
    return this.labelsFor(this.projection, this.zoom.size).map(
      ({ name, text, left, top }) =>
        html`<button
          class="topic-label"
          title=${name}
          style=${styleMap({ left: `${left}px`, top: `${top}px` })}
          @click=${() => narrow(this.scene, { group: name })}
        >
          ${text}
        </button>`,
    );
  }

  override render() {
    const { scene, zoom } = this;
    const { posts, topics } = scene.overview;
    const dots = this.dots.value;
    const colouring = (name: Colouring) =>
      html`<button aria-pressed=${this.colouring === name} @click=${() => (this.colouring = name)}>${name}</button>`;
    const caption = {
      name: 'map-of-posts',
      title: `${plural(posts, 'post')} in ${plural(topics.length, 'topic')}`,
      subtitle: 'Each dot is a post, near those like it. Long distances mean little.',
      method: 'A force layout of the links between similar posts, in which links within a topic pull harder.',
      legend: dots?.legend,
    };
    const map = html`<div class="post-map" aria-busy=${!dots}>
      <canvas
        role="img"
        tabindex="0"
        aria-label="Map of the posts. The arrow keys move it, and + and - zoom."
        @mousemove=${this.hover}
        @mouseleave=${() => (this.hovered = undefined)}
        @click=${this.open}
      ></canvas>
      ${this.renderNames()} ${this.isLassoing ? this.renderLasso() : this.renderTip()} ${zoom.buttons()}
    </div>`;
    return html`<div class="row">
        <div class="grow">
          <div class="switch" role="group" aria-label="Colour by">
            ${COLOURINGS.filter((name) => name !== 'Theme' || topics[0]?.theme).map(colouring)}
          </div>
        </div>
        <button
          class="button"
          aria-pressed=${this.isLassoing}
          ?disabled=${!dots}
          @click=${() => (this.isLassoing = !this.isLassoing)}
        >
          ${this.isLassoing ? 'Draw round some posts' : 'Lasso'}
        </button>
        <button class="button" ?disabled=${!dots || zoom.view.k === 1} @click=${this.keepVisible}>
          Keep what is in view
        </button>
      </div>
      ${customFigure(scene.run, caption, map, (width) => this.toSvg(width))}`;
  }
}

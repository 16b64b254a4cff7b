import { rgb } from 'd3-color';
import { shortest } from '../../core/columns.ts';
import type { Field } from '../../core/fields.ts';
import type { Job } from '../../core/job.ts';
import { THEMES } from '../../draw/palette.ts';
import { PNG_WIDTH, type PngPainter, type Scene } from '../../draw/scene.ts';
import { svgLines } from '../../draw/svg.ts';
import { type Appearance, gexfLines, type GraphDetails, graphmlLines } from '../../io/export/graph.ts';
import { type Parts, textParts } from '../../io/export/parts.ts';
import type { Explorer } from '../explorer.ts';
import { printCamera } from '../picture/figure.ts';
import type { View } from '../view.ts';
import { edgeDetails } from './links.ts';
import { nodeColumns } from './tables.ts';

export interface ExportRequest {
  explorer: Explorer;
  view: View;
  /** The sentence that names the filter. */
  filter?: string;
  /** Over the explorer's link rows. */
  linkFields(): Promise<Field[]>;
  figure(): Promise<Scene>;
  toPng: PngPainter;
  job: Job;
}

function appearanceOf({ explorer, view }: ExportRequest): Appearance | undefined {
  if (!explorer.analysis.positions) return undefined;
  const picture = explorer.picture(view);
  const { x, y } = picture.parts.positions;
  const { radius } = picture.project(printCamera(picture));
  return (node) => {
    const { r, g, b } = rgb(picture.colorOf(node) ?? THEMES.light.neutral);
    const size = Math.round(25 * radius(node)) / 10;
    return { x: shortest(x[node]!), y: shortest(y[node]!), size, color: [r, g, b].map(Math.round) };
  };
}

async function detailsOf({ explorer, view, filter, linkFields }: ExportRequest): Promise<GraphDetails> {
  return {
    nodeColumns: nodeColumns(explorer, view),
    ...edgeDetails(explorer.analysis.content, await linkFields()),
    description: [view.title, filter].filter(Boolean).join('\n'),
  };
}

/** Each file other than a table that can be exported, and the step that it needs. */
export const NETWORK_FILES = {
  'network.gexf': {
    async *write(request) {
      const { content } = request.explorer.analysis;
      yield* textParts(gexfLines(content, await detailsOf(request), appearanceOf(request)), request.job);
    },
  },
  'network.graphml': {
    async *write(request) {
      yield* textParts(graphmlLines(request.explorer.analysis.content, await detailsOf(request)), request.job);
    },
  },
  'network.svg': {
    needs: 'positions',
    async *write({ figure, job }) {
      yield* textParts(svgLines(await figure()), job);
    },
  },
  'network.png': {
    needs: 'positions',
    async *write({ figure, toPng }) {
      const scene = await figure();
      yield await toPng(scene, PNG_WIDTH / scene.width);
    },
  },
} satisfies Record<string, { needs?: 'positions'; write(request: ExportRequest): Parts }>;

export type NetworkFile = keyof typeof NETWORK_FILES;

import { rgb } from 'd3-color';
import { shortest } from '../../core/columns.ts';
import type { Job } from '../../core/job.ts';
import { THEMES } from '../../draw/palette.ts';
import { PNG_WIDTH, type PngPainter, type Scene } from '../../draw/scene.ts';
import { svgLines } from '../../draw/svg.ts';
import { type Appearance, gexfLines, graphmlLines } from '../../io/export/graph.ts';
import { type Parts, textParts } from '../../io/export/parts.ts';
import type { Explorer, View } from '../explorer.ts';
import { figure } from '../picture/figure.ts';
import type { Look } from '../picture/picture.ts';
import { nodeColumns } from './tables.ts';

export interface ExportRequest {
  explorer: Explorer;
  view?: View;
  look?: Look;
  toPng: PngPainter;
  job: Job;
}

const WHOLE: Look = { camera: { width: 1200, height: 900, zoom: 1, x: 0, y: 0 }, theme: 'light', labels: true };

function sceneOf({ explorer, view = {}, look = WHOLE }: ExportRequest): Scene {
  return figure(explorer.picture(view), look, explorer.scoreOf(view).label);
}

function appearanceOf({ explorer, view = {} }: ExportRequest): Appearance | undefined {
  const { positions } = explorer.analysis;
  if (!positions) return undefined;
  const picture = explorer.picture({ ...view, filter: undefined });
  const { radius } = picture.project(WHOLE.camera);
  return (node) => {
    const { r, g, b } = rgb(picture.colorOf(node) ?? THEMES.light.neutral);
    const size = Math.round(20 * radius(node)) / 10;
    return { x: shortest(positions.x[node]!), y: shortest(positions.y[node]!), size, color: [r, g, b].map(Math.round) };
  };
}

/** Each file other than a table that can be exported, and the step that it needs. */
export const NETWORK_FILES = {
  'network.gexf': {
    write(request) {
      const { analysis } = request.explorer;
      return textParts(gexfLines(analysis.content, nodeColumns(analysis), appearanceOf(request)), request.job);
    },
  },
  'network.graphml': {
    write: ({ explorer: { analysis }, job }) => textParts(graphmlLines(analysis.content, nodeColumns(analysis)), job),
  },
  'network.svg': { needs: 'positions', write: (request) => textParts(svgLines(sceneOf(request)), request.job) },
  'network.png': {
    needs: 'positions',
    async *write(request) {
      const scene = sceneOf(request);
      yield await request.toPng(scene, PNG_WIDTH / scene.width);
    },
  },
} satisfies Record<string, { needs?: 'positions'; write(request: ExportRequest): Parts }>;

export type NetworkFile = keyof typeof NETWORK_FILES;

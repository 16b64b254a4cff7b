import type { Palette } from '../draw/palette.ts';

/** How the user wants the network drawn. Nodes are given by id. */
export interface View {
  /** The id of a score. The default is the leading one. */
  size?: string;
  /** The name of an attribute. The default is the community. */
  color?: string;
  palette?: Palette;
  /** What the dots' radius and the number of labels are multiplied by. */
  dotScale?: number;
  labelScale?: number;
  title?: string;
  /** A community is named through one of its members, so that the name outlasts a new run. */
  names?: { node: string; name: string }[];
  /** Nodes that were dragged, and where to. */
  pins?: { node: string; x: number; y: number }[];
  path?: { from: string; to: string };
  /** Only older projects have one. It is turned into conditions when they are opened. */
  filter?: { neighbours?: number; category?: string; around?: { node: string; steps: number } };
}

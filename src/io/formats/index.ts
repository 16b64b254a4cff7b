import { excel } from '../excel/format.ts';
import { json } from '../json/records.ts';
import { gexf } from '../network/gexf.ts';
import { gml } from '../network/gml.ts';
import { graphml } from '../network/graphml.ts';
import { matrixMarket } from '../network/matrix-market.ts';
import { networkx } from '../network/networkx.ts';
import { nodeLink } from '../network/node-link.ts';
import { pajek } from '../network/pajek.ts';
import { OTHER_FILES, OTHER_GRAPHS, OTHER_XML } from '../other-formats.ts';
import { parquet } from '../parquet/format.ts';

/** The first that fits a file is its format. Text that fits none is a delimited table. */
export const FORMATS = [
  ...OTHER_FILES,
  parquet,
  excel,
  nodeLink,
  json,
  ...OTHER_GRAPHS,
  gexf,
  graphml,
  matrixMarket,
  pajek,
  networkx,
  gml,
  OTHER_XML,
];

export type FormatName = Extract<(typeof FORMATS)[number], { name: string }>['name'];

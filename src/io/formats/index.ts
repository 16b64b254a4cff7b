import { excel } from './excel/format.ts';
import { gexf } from './graph/gexf.ts';
import { gml } from './graph/gml.ts';
import { graphml } from './graph/graphml.ts';
import { matrixMarket } from './graph/matrix-market.ts';
import { networkx } from './graph/networkx.ts';
import { nodeLink } from './graph/node-link.ts';
import { pajek } from './graph/pajek.ts';
import { json } from './json/records.ts';
import { parquet } from './parquet/format.ts';
import { whatsApp } from './platforms/whatsapp.ts';
import { OTHER_FILES, OTHER_GRAPHS, OTHER_XML } from './refused.ts';

/** The first that fits a file is its format. Text that fits none is a delimited table. */
export const FORMATS = [
  ...OTHER_FILES,
  parquet,
  excel,
  nodeLink,
  json,
  whatsApp,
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

import type { Preview, TablePreview } from '../preview.ts';
import type { Ledger } from '../table/ledger.ts';
import type { Descriptions } from './descriptions.ts';
import type { NetworkContent } from './network/model.ts';
import type { toNodeTable } from './network/node-table.ts';
import type { PostsContent } from './posts.ts';
import type { RatingsContent } from './ratings/content.ts';

/** `preview.notes` holds every decision of the reader, and `ledger` every rejected row. */
interface Read<Kind, Shown = TablePreview> {
  kind: Kind;
  preview: Shown;
  ledger: Ledger;
}

export type RatingsData = Read<'ratings'> & RatingsContent;
export type NetworkData = Read<'network', Preview> & NetworkContent;
export type PostsData = Read<'posts'> & PostsContent;
export type ItemsData = Read<'items'> & Descriptions;
export type NodesData = Read<'nodes'> & ReturnType<typeof toNodeTable>;
export type FileData = RatingsData | NetworkData | ItemsData | NodesData | PostsData;

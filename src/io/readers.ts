// What reads a whole file. It loads late, since the first screen and a preview need none of it.
export { readDescriptions } from './content/descriptions.ts';
export { toNetwork } from './content/network/content.ts';
export { linksOfTable } from './content/network/edge-list.ts';
export { fitToNodes, joinNodes, toNodeTable } from './content/network/node-table.ts';
export { toPosts } from './content/posts.ts';
export { toRatings } from './content/ratings/content.ts';
export { readGraphFile } from './formats/graph/read.ts';
export { joinMembers } from './members/join.ts';
export { readTable, refuseMostlyRejected } from './table/table.ts';

import type { Job } from '../../core/job.ts';
import type { NetworkData } from '../../io/content/file-data.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import { typed, withColumns } from '../../io/export/own-columns.ts';
import { loadColumns, type Source, spareColumns } from '../../io/table/rows.ts';
import type { Analysis } from '../analysis.ts';

/** Whether a file says more about its links than the graph holds. */
export const hasLinkFields = ({ preview }: NetworkData) =>
  spareColumns(preview).length > 0 || preview.plan?.roles.time !== undefined;

/** The file's own rows in their order, less those that were rejected, with the community of each end. */
export async function linkTable(
  data: NetworkData,
  { communities }: Analysis,
  source: Source,
  job: Job,
): Promise<ExportTable> {
  const { nodes, preview, ledger } = data;
  const { roles, sides, separator } = preview.plan!;
  const isRejected = ledger.rejectsLine();
  // A row with several targets is still a link if one of them was rejected.
  const { names, lines, cellsAt } = await loadColumns(
    source,
    preview,
    { line: (line) => !!separator || !isRejected(line) },
    job,
  );
  function* rows() {
    for (const line of lines) yield cellsAt(line).map(typed);
  }
  const communityOf = (id: string, side: number) => {
    const node = Math.max(sides ? nodes.indexOf(`${sides[side]} ${id}`) : -1, nodes.indexOf(id));
    return node < 0 ? '' : communities!.partOf[node]! + 1;
  };
  return withColumns(
    { header: names, rows: rows() },
    communities ? ['source_community', 'target_community'] : [],
    (row) => [roles.source!, roles.target!].map((column, side) => communityOf(String(row[column]), side)),
  );
}

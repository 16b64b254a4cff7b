import { NONE, shortest } from '../../core/columns.ts';
import { findEntry, rowOf, toPattern } from '../../core/csr.ts';
import type { Field, NumericField } from '../../core/fields.ts';
import { edgeList, edgesOf, filterLinks } from '../../core/graph.ts';
import type { Job } from '../../core/job.ts';
import type { NetworkData } from '../../io/content/file-data.ts';
import { freeName } from '../../io/content/network/attributes.ts';
import type { NetworkContent } from '../../io/content/network/model.ts';
import type { ExportTable } from '../../io/export/csv.ts';
import { type GraphColumn, type GraphDetails, isoTime } from '../../io/export/graph.ts';
import { typed, withColumns } from '../../io/export/own-columns.ts';
import { loadColumns, type Source, spareColumns } from '../../io/table/rows.ts';
import type { Analysis } from '../analysis.ts';

const hasOwnColumns = ({ preview, isDerived }: NetworkData) =>
  !isDerived && (spareColumns(preview).length > 0 || preview.plan?.roles.time !== undefined);

/** Whether there is a table of links to export: the file says more than the graph holds, or does not list them at all. */
export const hasLinkTable = (data: NetworkData) => !!data.isDerived || hasOwnColumns(data);

/** The file's own rows in their order, less those that were rejected, and if `isPart` those that are left out. */
async function ownRows(
  data: NetworkData,
  { listed, nodes }: NetworkContent,
  isPart: boolean,
  source: Source,
  job: Job,
) {
  const { preview, ledger } = data;
  const { roles, sides, separator } = preview.plan!;
  const isRejected = ledger.rejectsLine();
  const kept = isPart && listed?.lines ? new Set(listed.lines) : undefined;
  // A row with several targets is still a link if one of them was rejected.
  const line = (own: number) => kept?.has(own) ?? (!!separator || !isRejected(own));
  const { names, lines, cellsAt } = await loadColumns(source, preview, { line }, job);
  const nodeOf = (id: string, side: number) =>
    Math.max(sides ? nodes.indexOf(`${sides[side]} ${id}`) : -1, nodes.indexOf(id));
  const endsOf = (row: unknown[]) =>
    [roles.source!, roles.target!].map((column, side) => nodeOf(String(row[column]), side));
  function* rows() {
    for (const own of lines) {
      const row = cellsAt(own).map(typed);
      // An older project does not know the lines of its links.
      if (!isPart || kept || Math.min(...endsOf(row)) >= 0) yield row;
    }
  }
  return { header: names, rows: rows(), endsOf };
}

function edgeRows({ graph, nodes }: NetworkContent) {
  function* rows() {
    for (const [from, to, weight = 1] of edgeList(graph)) yield [nodes.ids[from]!, nodes.ids[to]!, weight];
  }
  const endsOf = (row: unknown[]) => row.slice(0, 2).map((id) => nodes.indexOf(String(id)));
  return { header: ['source', 'target', 'weight'], rows: rows(), endsOf };
}

/** The links of an analysis, with the community of each end. */
export async function linkTable(
  data: NetworkData,
  { content, communities }: Analysis,
  isPart: boolean,
  source: Source,
  job: Job,
): Promise<ExportTable> {
  const { endsOf, ...table } = data.isDerived ? edgeRows(content) : await ownRows(data, content, isPart, source, job);
  return withColumns(table, communities ? ['source_community', 'target_community'] : [], (row) =>
    endsOf(row).map((node) => (node < 0 ? '' : communities!.partOf[node]! + 1)),
  );
}

/** For each edge in the order of `edgeList`, the rows that were merged into it. */
function rowsOfEdges({ graph, listed }: NetworkContent) {
  const { directed, outgoing } = graph;
  const { source, target, mutual, isMirrored } = listed!;
  const once = filterLinks(outgoing, (node, at) => directed || node < outgoing.columns[at]!);
  const edges: number[] = [];
  const rows: number[] = [];
  source.forEach((from, row) => {
    const forth = findEntry(once, from, target[row]!);
    const back = (!directed && !isMirrored) || mutual?.[row] ? findEntry(once, target[row]!, from) : -1;
    for (const edge of [forth, back]) if (edge >= 0 && edges.push(edge)) rows.push(row);
  });
  return toPattern(edgesOf(graph), Uint32Array.from(edges), Uint32Array.from(rows));
}

function cellOf(field: Field, row: number): string | number | undefined {
  if ('codes' in field) return field.codes[row] === NONE ? undefined : field.values[field.codes[row]!];
  const value = field.values[row]!;
  if (Number.isNaN(value)) return undefined;
  return field.type === 'time' ? isoTime(value) : field.values instanceof Float32Array ? shortest(value) : value;
}

/** The fields of the link rows, for each edge. Where an edge's rows differ, it lists their values as text. */
export function edgeDetails(content: NetworkContent, fields: Field[]): Pick<GraphDetails, 'edgeColumns' | 'times'> {
  if (fields.length === 0) return { edgeColumns: [] };
  const merged = rowsOfEdges(content);
  const edges = Array.from({ length: edgesOf(content.graph) }, (_, edge) => rowOf(merged, edge));
  const time = fields.find((field): field is NumericField => field.role === 'time' && field.type === 'time');
  const taken = new Set(['id', 'source', 'target', 'weight', ...(time ? ['time', 'last_time'] : [])]);
  function toColumn(field: Field): GraphColumn {
    const cells = edges.map((rows) =>
      [...new Set(Array.from(rows, (row) => cellOf(field, row)))].filter((cell) => cell !== undefined),
    );
    const isNumber = field.type === 'number' && cells.every(({ length }) => length < 2);
    return {
      name: freeName(field.name, taken),
      type: !isNumber ? 'text' : cells.flat().every(Number.isSafeInteger) ? 'integer' : 'real',
      at: (edge) => cells[edge]!.join('; ') || undefined,
    };
  }
  return {
    edgeColumns: fields.filter((field) => field !== time).map(toColumn),
    times:
      time &&
      edges.map((rows) =>
        Array.from(rows, (row) => time.values[row]!)
          .filter(Number.isFinite)
          .sort((a, b) => a - b),
      ),
  };
}

import { Dictionary } from '../../../core/dictionary.ts';
import { InputError } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';
import { inferType } from '../../content/network/attributes.ts';
import type { AttributeType, Links } from '../../content/network/model.ts';
import type { Attribute } from '../../content/network/model.ts';
import { fieldTooLong, LONGEST_FIELD, MOST_NODES, MOST_ROWS, tooManyRows } from '../../limits.ts';
import type { Note } from '../../options.ts';
import { typeColumn } from '../../table/column-type.ts';
import { Ledger } from '../../table/ledger.ts';
import { periodOf } from '../../table/period.ts';

export interface Link {
  line: number;
  source?: string;
  target?: string;
  /** The weight that the format itself has a place for. */
  weight?: string;
  fields?: Map<string, string>;
  /** The times that the format itself has a place for. The link happens at each, and they share its weight. */
  times?: string[];
  directed: boolean;
}

/** Takes a graph file's text piece by piece. */
export interface GraphParser {
  write(text: string): void;
  end(): void;
}

const TIME = /^(time|date|datetime|timestamp|year)$/i;

/** Dates, years or Unix seconds, if most values are one of those. */
function readTimes(values: Attribute['values'], length: number): Float64Array | undefined {
  const cells = Array.from({ length }, (_, link) => values[link]);
  const areYears = cells.every((cell) => !cell || /^(1\d|20)\d\d(\.0)?$/.test(cell));
  const field = typeColumn('time', areYears ? cells.map((cell) => cell && `${cell.slice(0, 4)}-01-01`) : cells);
  return 'codes' in field ? undefined : Float64Array.from(field.values);
}

/** A numeric column that grows. */
class Growing<T extends Uint32Array | Float32Array | Uint8Array> {
  length = 0;
  constructor(private store: T) {}

  push(value: number): void {
    if (this.length === this.store.length) {
      const grown = new (this.store.constructor as new (length: number) => T)(2 * this.length + 1024);
      grown.set(this.store);
      this.store = grown;
    }
    this.store[this.length++] = value;
  }

  get values(): T {
    return this.store.subarray(0, this.length) as T;
  }
}

/** Collects the nodes and links that the reader of a graph format finds. */
export class GraphBuilder {
  readonly nodes = new Dictionary();
  readonly labels: (string | undefined)[] = [];
  readonly notes: Note[] = [];
  /** What the format says of a graph with no links. `undefined` is for a matrix, whose symmetry decides. */
  directed: boolean | undefined = false;
  private readonly ledger = new Ledger();
  private readonly attributes = new Map<string, { type?: AttributeType; values: (string | undefined)[] }>();
  private readonly fields = new Map<string, Attribute['values']>();
  private readonly times: Attribute['values'] = [];
  private readonly places: [x: number, y: number][] = [];
  private readonly lines = new Growing(new Uint32Array());
  private readonly source = new Growing(new Uint32Array());
  private readonly target = new Growing(new Uint32Array());
  private readonly weight = new Growing(new Float32Array());
  private readonly mutual = new Growing(new Uint8Array());
  private weighted = false;
  saysDirection = true;

  /** Each names the field to take for its role, or is `none`. */
  constructor(
    private readonly weightField?: string,
    private readonly timeField?: string,
  ) {}

  /** Refuses a file by the sizes that it declares, before any of it is read. */
  expect(nodes: number, links = 0): void {
    if (nodes > MOST_NODES) throw tooManyRows(MOST_NODES, 'nodes');
    if (links > MOST_ROWS) throw tooManyRows(MOST_ROWS, 'links');
  }

  node(id: string | undefined, line: number): number {
    if (!id) throw new InputError(`The node on line ${line} has no id.`);
    if (id.length > LONGEST_FIELD) throw fieldTooLong(line);
    this.expect(this.nodes.size);
    return this.nodes.add(id.normalize());
  }

  /** With no declared `type`, the values decide. */
  set(node: number, name: string, value: string, type?: AttributeType): void {
    if (!this.attributes.has(name)) this.attributes.set(name, { type, values: [] });
    if (value !== '') this.attributes.get(name)!.values[node] = value;
  }

  /** With y downward. */
  place(node: number, x: number, y: number): void {
    this.places[node] = [x, y];
  }

  link({ line, source, target, directed, fields, times, weight: own }: Link): void {
    const weight = this.takeWeight(own, fields);
    this.expect(0, this.lines.length + this.ledger.size + 1);
    if (!source || !target) return this.reject(line, source ? 'no target' : 'no source', source ?? target ?? '');
    const value = weight?.trim() ? Number(weight) : 1;
    if (!Number.isFinite(Math.fround(value))) return this.reject(line, 'the weight is not a number', weight!);
    this.weighted ||= !!weight?.trim();
    for (const time of times ?? [undefined]) {
      if (time) this.times[this.lines.length] = time;
      for (const [name, text] of fields ?? []) {
        if (!this.fields.has(name)) this.fields.set(name, []);
        this.fields.get(name)![this.lines.length] = text || undefined;
      }
      this.lines.push(line);
      this.source.push(this.node(source, line));
      this.target.push(this.node(target, line));
      this.weight.push(value / (times?.length ?? 1));
      this.mutual.push(+!directed);
    }
  }

  reject(line: number, reason: string, value: string): void {
    this.ledger.add(line, reason, value);
  }

  makeAllMutual(): void {
    this.mutual.values.fill(1);
  }

  noteLaterNetworks(): void {
    this.notes.push({ text: 'The file holds several networks. Only the first is read.', unsure: true });
  }

  finish(): Links {
    const { nodes, labels, ledger, notes, places } = this;
    if (nodes.size === 0) throw new InputError('The file holds no nodes.');
    if (!this.weighted && this.weightField && this.weightField !== 'none') throw this.noField(this.weightField);
    const time = this.takeTimes();
    const fields = Array.from(this.fields, ([name, values]) => ({ name, values, type: inferType(values) }));
    const along = (axis: number) => Float32Array.from(nodes.ids, (_, node) => places[node]?.[axis] ?? NaN);
    const mutual = this.mutual.values;
    const someMutual = mutual.includes(1);
    const someOneWay = mutual.includes(0);
    const directed = mutual.length > 0 ? someOneWay : this.directed;
    return {
      nodes,
      labels: labels.map((label, node) => (label?.trim() && label !== nodes.ids[node] ? label : undefined)),
      attributes: Array.from(this.attributes, ([name, { type, values }]) => ({
        name,
        values,
        type: inferType(values, type),
      })),
      positions: places.length > 0 ? { x: along(0), y: along(1) } : undefined,
      time,
      period: periodOf(time),
      fields,
      hasFields: !!time || fields.length > 0,
      lines: this.lines.values,
      source: this.source.values,
      target: this.target.values,
      weight: this.weighted ? this.weight.values : undefined,
      mutual: someMutual && someOneWay ? mutual : undefined,
      stated: !this.saysDirection
        ? undefined
        : this.directed === undefined
          ? { directed: true, by: 'matrix' }
          : { directed: directed!, by: 'format' },
      ledger,
      notes,
    };
  }

  private noField(name: string): InputError {
    const known = [...this.fields.keys()].slice(0, 20).map(quote).join(', ') || 'none';
    return new InputError(`No link has a field ${quote(name)}. Their fields are: ${known}.`);
  }

  /** The field that is the weight leaves `fields`. */
  private takeWeight(own: string | undefined, fields = new Map<string, string>()): string | undefined {
    if (fields.size === 0 && !this.weightField) return own;
    if (own !== undefined) fields.set('weight', own);
    const named = (name: string) => [...fields.keys()].find((other) => other.toLowerCase() === name);
    const chosen = this.weightField ? named(this.weightField.toLowerCase()) : (named('weight') ?? named('value'));
    const weight = chosen && fields.get(chosen);
    if (chosen) fields.delete(chosen);
    return weight;
  }

  /** The format's own times, or else those of a field that is named as one, which then leaves the fields. */
  private takeTimes(): Float64Array | undefined {
    const { timeField, fields, lines } = this;
    if (timeField === 'none') return undefined;
    if (!timeField && this.times.length > 0) return readTimes(this.times, lines.length);
    const name = [...fields.keys()].find((own) =>
      timeField ? own.toLowerCase() === timeField.toLowerCase() : TIME.test(own),
    );
    if (timeField && !name) throw this.noField(timeField);
    const times = name ? readTimes(fields.get(name)!, lines.length) : undefined;
    if (times) fields.delete(name!);
    else if (timeField) throw new InputError(`The links' field ${quote(timeField)} holds no times.`);
    return times;
  }
}

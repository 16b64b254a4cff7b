import { Dictionary } from '../../../core/dictionary.ts';
import { InputError } from '../../../core/errors.ts';
import { quote } from '../../../core/text.ts';
import { inferType } from '../../content/network/attributes.ts';
import type { AttributeType, Links } from '../../content/network/content.ts';
import { fieldTooLong, LONGEST_FIELD, MOST_NODES, MOST_ROWS, tooManyRows } from '../../limits.ts';
import type { Note } from '../../options.ts';
import { Ledger } from '../../table/ledger.ts';

export interface Link {
  line: number;
  source?: string;
  target?: string;
  /** The weight that the format itself has a place for. */
  weight?: string;
  fields?: Map<string, string>;
  directed: boolean;
}

/** Takes a graph file's text piece by piece. */
export interface GraphParser {
  write(text: string): void;
  end(): void;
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
  private readonly unusedFields = new Set<string>();
  private readonly lines = new Growing(new Uint32Array());
  private readonly source = new Growing(new Uint32Array());
  private readonly target = new Growing(new Uint32Array());
  private readonly weight = new Growing(new Float32Array());
  private readonly mutual = new Growing(new Uint8Array());
  private weighted = false;
  saysDirection = true;

  /** `weightField` names the field to take as the weight, or is `none`. */
  constructor(private readonly weightField?: string) {}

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

  link({ line, source, target, directed, ...rest }: Link): void {
    const weight = this.weightOf(rest);
    this.expect(0, this.lines.length + this.ledger.size + 1);
    if (!source || !target) return this.reject(line, source ? 'no target' : 'no source', source ?? target ?? '');
    const value = weight?.trim() ? Number(weight) : 1;
    if (!Number.isFinite(Math.fround(value))) return this.reject(line, 'the weight is not a number', weight!);
    this.weighted ||= !!weight?.trim();
    this.lines.push(line);
    this.source.push(this.node(source, line));
    this.target.push(this.node(target, line));
    this.weight.push(value);
    this.mutual.push(+!directed);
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
    const { nodes, labels, ledger, notes, unusedFields } = this;
    if (nodes.size === 0) throw new InputError('The file holds no nodes.');
    if (!this.weighted && this.weightField && this.weightField !== 'none') {
      const known = [...unusedFields].slice(0, 20).map(quote).join(', ') || 'none';
      throw new InputError(`No link has a field ${quote(this.weightField)}. Their fields are: ${known}.`);
    }
    if (unusedFields.size > 0) {
      const names = [...unusedFields].slice(0, 6).map(quote).join(', ');
      notes.push({ text: `Not used or exported: the links' ${names}.`, option: 'columns' });
    }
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

  private weightOf({ weight, fields: given }: Pick<Link, 'weight' | 'fields'>): string | undefined {
    if (!given?.size && !this.weightField) return weight;
    const fields = given ?? new Map<string, string>();
    const wanted = this.weightField?.toLowerCase();
    if (weight !== undefined) fields.set('weight', weight);
    const names = [...fields.keys()];
    const named = (name: string) => names.find((own) => own.toLowerCase() === name);
    const chosen = wanted ? named(wanted) : (named('weight') ?? named('value'));
    for (const name of names) if (name !== chosen) this.unusedFields.add(name);
    return chosen && fields.get(chosen);
  }
}

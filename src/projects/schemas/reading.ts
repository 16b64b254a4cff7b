import { z } from 'zod';
import type { Note } from '../../io/options.ts';
import type { Members, Preview, TablePreview } from '../../io/preview.ts';
import type { Plan, Stated } from '../../io/roles/plan.ts';
import type { Wording } from '../../io/table/labels.ts';
import { Ledger, type RowCounts } from '../../io/table/ledger.ts';
import { cells, fields, flag, longList, number, text, word } from './fields.ts';

const texts = text.array();

const plan = fields<Plan>({
  kind: word(),
  layout: word(),
  roles: z.record(text, number.optional()),
  delimiter: text,
  width: number,
  json: texts.array().array().optional(),
  tableWidth: number.optional(),
  firstLine: number,
  header: texts.optional(),
  timeUnit: word(),
  wording: fields<Wording>({ ladder: text.optional(), outOf: number.optional() }).optional(),
  vectors: number.array().optional(),
  vectorWidth: number.optional(),
  watched: number.array().optional(),
  unseen: number.array().optional(),
  startsWithNumber: flag,
  endsWithText: flag,
  wideItems: cells.optional(),
  stated: fields<Stated>({ directed: flag, by: word() }).optional(),
  sides: z.tuple([text, text]).optional(),
  separator: text.optional(),
  isGrouped: flag.optional(),
  listColumns: texts.optional(),
});

const found = {
  origin: word<NonNullable<Preview['origin']>>().optional(),
  encoding: text,
  notes: fields<Note>({
    text,
    option: word<NonNullable<Note['option']>>().optional(),
    unsure: flag.optional(),
    // A job that has run has no open question.
    answers: z.undefined().optional(),
  }).array(),
  members: fields<Members>({ noun: word(), all: texts, read: texts, alike: texts, joined: texts }).optional(),
};

export const tablePreview = fields<TablePreview>({
  ...found,
  format: z.literal('table'),
  plan,
  rows: texts.array(),
  needed: number.array(),
  keyed: flag,
});

const graphFormat = word<Exclude<Preview, TablePreview>['format']>().refine((format: string) => format !== 'table');

export const preview: z.ZodType<Preview> = z.union([tablePreview, z.object({ ...found, format: graphFormat })]);

export const rowCounts = fields<RowCounts>({ read: number, kept: number, merged: number, rejected: number });

export const ledger = z.codec(
  z.object({ lines: longList<number>(), reasons: longList<string>(), values: longList<string>() }),
  z.instanceof(Ledger),
  { decode: Ledger.restore, encode: (rejected) => rejected.stored() },
);

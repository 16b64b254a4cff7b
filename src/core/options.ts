import { z } from 'zod';
import { InputError } from './errors.ts';

const BOUNDS: Record<string, string> = { '<': 'below', '<=': 'at most', '>': 'above', '>=': 'at least' };

/** Checks options against their schema and fills in the defaults. A misspelt key is an error, never a silent default. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, input: unknown, noun = 'option') {
  const result = schema.strict().safeParse(input ?? {});
  if (result.success) return result.data as z.output<Schema>;
  const issue = result.error.issues[0]!;
  if (issue.code === 'unrecognized_keys' && issue.path.length === 0) {
    const known = Object.keys(schema.shape).join(', ') || 'none';
    throw new InputError(`There is no ${noun} "${issue.keys[0]}". The ${noun}s are: ${known}.`);
  }
  throw new InputError(
    `The ${noun} "${issue.path.join('.')}" is not valid. ${issue.message.replace(/^Too (big|small): expected \w+ to be ([<>])(=?)/, (_, __, side: string, equal: string) => `It must be ${BOUNDS[side + equal]} `)}.`,
  );
}

export interface SettingDescription {
  key: string;
  title: string;
  description: string;
  default?: number | string;
  integer: boolean;
  /** The values allowed, for a setting that is not a number. */
  choices?: string[];
}

/** A schema as plain data, for forms and help. */
export function describeSettings(schema: z.ZodObject): SettingDescription[] {
  return Object.entries(z.toJSONSchema(schema).properties ?? {}).map(([key, property]) => {
    const {
      title = key,
      description = '',
      default: value,
      type,
      enum: choices,
    } = property as z.core.JSONSchema.BaseSchema;
    return {
      key,
      title,
      description,
      default: value as number | undefined,
      integer: type === 'integer',
      choices: choices?.map(String),
    };
  });
}

/** A setting's value, as typed. */
export const numberOrName = (text: string) => (text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text));

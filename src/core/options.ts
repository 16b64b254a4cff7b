import { z } from 'zod';
import { InputError } from './errors.ts';

const KINDS: Record<string, string> = {
  int: 'a whole number',
  number: 'a number',
  string: 'text',
  boolean: 'true or false',
  array: 'a list',
  object: 'an object',
};

/** What is wanted of a value, in place of zod's words, which are for programmers. */
function wanted(issue: z.core.$ZodRawIssue): string | undefined {
  const counted = 'origin' in issue && issue.origin === 'array' ? ' entries' : '';
  const must = counted ? 'It must have' : 'It must be';
  switch (issue.code) {
    case 'invalid_type':
      return `It must be ${KINDS[issue.expected] ?? issue.expected}`;
    case 'too_small':
      return `${must} ${issue.inclusive ? 'at least' : 'above'} ${issue.minimum}${counted}`;
    case 'too_big':
      return `${must} ${issue.inclusive ? 'at most' : 'below'} ${issue.maximum}${counted}`;
    case 'invalid_value':
      return `It must be ${issue.values.length > 1 ? 'one of: ' : ''}${issue.values.join(', ')}`;
    case 'invalid_union':
      return (
        issue.errors
          .map(([first]) => first?.message)
          .join(', or ')
          .replace(/, or It/g, ', or it') || undefined
      );
    default:
      return undefined;
  }
}

/** Checks options against their schema and fills in the defaults. A misspelt key is an error, never a silent default. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, input: unknown, noun = 'option') {
  const result = schema.strict().safeParse(input ?? {}, { error: wanted });
  if (result.success) return result.data as z.output<Schema>;
  const issue = result.error.issues[0]!;
  if (issue.code === 'unrecognized_keys' && issue.path.length === 0) {
    const known = Object.keys(schema.shape).join(', ') || 'none';
    throw new InputError(`There is no ${noun} "${issue.keys[0]}". The ${noun}s are: ${known}.`);
  }
  throw new InputError(`The ${noun} "${issue.path.join('.')}" is not valid. ${issue.message}.`);
}

export interface SettingDescription {
  key: string;
  title: string;
  description: string;
  default?: number | string;
  integer: boolean;
  /** What a number must keep to. */
  bounds?: Pick<z.core.JSONSchema.BaseSchema, 'minimum' | 'maximum' | 'exclusiveMinimum' | 'exclusiveMaximum'>;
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
      minimum,
      maximum,
      exclusiveMinimum,
      exclusiveMaximum,
    } = property as z.core.JSONSchema.BaseSchema;
    return {
      key,
      title,
      description,
      default: value as number | undefined,
      integer: type === 'integer',
      bounds: { minimum, maximum, exclusiveMinimum, exclusiveMaximum },
      choices: choices?.map(String),
    };
  });
}

/** A setting's value, as typed. */
export const numberOrName = (text: string) => (text.trim() === '' || Number.isNaN(Number(text)) ? text : Number(text));

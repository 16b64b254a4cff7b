import type { z } from 'zod';
import { InputError } from './errors.ts';

/** Checks options against their schema and fills in the defaults. A misspelt key is an error, never a silent default. */
export function parseOptions<Schema extends z.ZodObject>(schema: Schema, input: unknown, noun = 'option') {
  const result = schema.strict().safeParse(input ?? {});
  if (result.success) return result.data as z.output<Schema>;
  const issue = result.error.issues[0]!;
  if (issue.code === 'unrecognized_keys' && issue.path.length === 0) {
    const known = Object.keys(schema.shape).join(', ') || 'none';
    throw new InputError(`There is no ${noun} "${issue.keys[0]}". The ${noun}s are: ${known}.`);
  }
  throw new InputError(`The ${noun} "${issue.path.join('.')}" is not valid. ${issue.message}.`);
}

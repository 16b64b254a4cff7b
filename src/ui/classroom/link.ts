import { z } from 'zod';
import { InputError } from '../../core/errors.ts';
import { CLASSROOM } from './address.ts';
import type { Lesson, Position } from './lesson.ts';

// A state holds only numbers and plain words, so its JSON is ASCII. Base64url survives mail and chat programs.
const pack = (value: unknown) =>
  btoa(JSON.stringify(value)).replaceAll('+', '-').replaceAll('/', '_').replaceAll('=', '');
const unpack = (text: string): unknown => JSON.parse(atob(text.replaceAll('-', '+').replaceAll('_', '/')));

export function hashOf({ id }: Lesson, position?: Position): string {
  return `${CLASSROOM}/lessons/${id}${position ? `/${pack(position)}` : ''}`;
}

/** The position that a link holds. A link with none starts the lesson. */
export function readPosition({ schema, title }: Lesson, packed?: string): Position {
  if (!packed) return { state: schema.parse({}), step: 0 };
  const damaged = (fault: string) =>
    new InputError(
      `This link to “${title}” is damaged: ${fault}. Ask for it again, or start the lesson from the list.`,
    );
  let value;
  try {
    value = unpack(packed);
  } catch {
    throw damaged('it was cut short or changed');
  }
  const { data, error } = z.strictObject({ state: schema, step: z.int().min(0) }).safeParse(value);
  if (data) return data;
  const [root, setting = root] = error.issues[0]!.path;
  throw damaged(
    setting && setting !== 'state' ? `its value for “${String(setting)}” is not allowed` : 'it holds other settings',
  );
}

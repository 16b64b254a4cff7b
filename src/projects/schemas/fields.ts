// Users keep what these schemas describe. To change one, see "Changing the project format" in docs/extending.md.
import { z } from 'zod';
import { Dictionary } from '../../core/dictionary.ts';
import { memoized } from '../../core/memoized.ts';

/** Encodes a value in memory into its stored form, and decodes it again. */
export type Stored<Value> = z.ZodType<Value>;

/** An object that is stored field by field. A field that is added or renamed in memory fails the type check here. */
export function fields<Value>(shape: { [Key in keyof Required<Value>]: Stored<Value[Key]> }) {
  return z.object(shape) as unknown as Stored<Value> & { shape: typeof shape };
}

/** Unlike `z.number`, it may be infinite or not a number. */
export const number = z.custom<number>((value) => typeof value === 'number');
/** JSON writes a figure that is not a number as null. */
export const jsonNumber = z.custom<number>((value) => value === null || typeof value === 'number');
export const text = z.string();
export const flag = z.boolean();
/** One of the words that its type lists. */
export const word = <Word extends string>() => text as unknown as Stored<Word>;
export const range = z.tuple([number, number]);

/** A list that may be as long as the file. It is not copied, so those who share it store it once. */
export const longList = <Cell>() => z.custom<Cell[]>(Array.isArray);
export const cells = longList<string | undefined>();

const typed = <Values>(kind: new () => Values) => z.custom<Values>((value) => value instanceof kind);
export const uint8s = typed<Uint8Array>(Uint8Array);
export const uint32s = typed<Uint32Array>(Uint32Array);
export const float32s = typed<Float32Array>(Float32Array);
export const float64s = typed<Float64Array>(Float64Array);

export const dictionary = z.codec(longList<string>(), z.instanceof(Dictionary), {
  decode: memoized((ids) => new Dictionary(ids)),
  encode: ({ ids }) => ids,
});

/** An object that several others hold. It is stored once, and is still one object when it is opened. */
export function storedOnce<Value extends object>(schema: Stored<Value>): Stored<Value> {
  return z.codec(z.custom<object>(), z.custom<Value>(), {
    decode: memoized((stored) => schema.parse(stored)),
    encode: memoized((value) => z.encode(schema, value) as object),
  });
}

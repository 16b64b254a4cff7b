export const CAN_SHARE = typeof SharedArrayBuffer !== 'undefined';

type Words = Uint32Array | Float32Array;

/** A zeroed array that workers can read without a copy, where the browser allows it. */
export function sharedArray<T extends Words>(Type: new (buffer: never) => T, length: number): T {
  return new Type(new (CAN_SHARE ? SharedArrayBuffer : ArrayBuffer)(4 * length) as never);
}

/** The same arrays in such memory. Those that are there already are not copied. */
export function shared<T extends object>(arrays: T): T {
  function share(array: Words): Words {
    if (!CAN_SHARE || array.buffer instanceof SharedArrayBuffer) return array;
    const copy = sharedArray(array.constructor as new (buffer: never) => Words, array.length);
    copy.set(array);
    return copy;
  }
  return Object.fromEntries(Object.entries(arrays).map(([key, array]) => [key, share(array)])) as T;
}

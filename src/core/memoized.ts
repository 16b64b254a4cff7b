/** A function that is computed once for each object, and whose result goes when that object does. */
export function memoized<Key extends object, Result>(compute: (key: Key) => Result): (key: Key) => Result {
  const results = new WeakMap<Key, Result>();
  return (key) => (results.has(key) ? results : results.set(key, compute(key))).get(key)!;
}

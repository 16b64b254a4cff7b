/** Remembers its latest answer, since one view is asked for many times over. */
export function latest<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
  let last: { key: string; value: Value } | undefined;
  return (key) =>
    (last = last?.key === JSON.stringify(key) ? last : { key: JSON.stringify(key), value: make(key) }).value;
}

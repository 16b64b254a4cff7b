/** The same text for equal options, in whatever order they were set. */
export const keyOf = (options: unknown) =>
  JSON.stringify(options, (_, value) =>
    value?.constructor === Object
      ? Object.fromEntries(Object.entries(value).sort(([a], [b]) => (a < b ? -1 : 1)))
      : value,
  );

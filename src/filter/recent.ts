/** Keeps the values that were last asked for. */
export class Recent<Value> {
  private readonly values = new Map<string, Value>();

  constructor(private readonly most: number) {}

  get(key: string, compute: () => Value): Value {
    const { values } = this;
    const value = values.get(key) ?? compute();
    values.delete(key);
    values.set(key, value);
    if (values.size > this.most) values.delete(values.keys().next().value!);
    return value;
  }
}

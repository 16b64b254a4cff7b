import { proxy, type ProxyMarked } from 'comlink';
import { loaded } from '../core/errors.ts';

type Methods = Record<string, (...parameters: unknown[]) => unknown>;

/** The methods of a part whose code is fetched at the first call, which keeps the first screen small. Calls keep their order. */
export function lazily<Part extends object>(load: () => Promise<Part>): Part & ProxyMarked {
  let loading: Promise<Part> | undefined;
  const method =
    (name: string) =>
    async (...parameters: unknown[]) =>
      ((await (loading ??= loaded(load()))) as Methods)[name]!(...parameters);
  return new Proxy(proxy({}), {
    get: (marked, name) => (typeof name === 'symbol' || name === 'then' ? Reflect.get(marked, name) : method(name)),
  }) as Part & ProxyMarked;
}

import type { Endpoint } from 'comlink';
import type { AdapterSource } from '../compute/gpu/adapter.ts';

/** What differs between a browser and Node. */
export interface Platform {
  cores: number;
  adapter: AdapterSource;
  startHelper(onError: (error: Error) => void): { endpoint: Endpoint; stop(): void };
  close?(): void;
}

/** A fault in what the user gave us. The message names the cause and is shown as it is, with no stack trace. */
export class InputError extends Error {
  override name = 'InputError';
}

/** By name, because an error that has crossed from a worker has lost its class. */
export function isInputError(error: unknown): error is InputError {
  return error instanceof Error && error.name === 'InputError';
}

/** Puts a file's name, if it has one, before any complaint about it, since a job may read several. */
export async function naming<T>(name: string, work: () => Promise<T>): Promise<T> {
  try {
    return await work();
  } catch (error) {
    throw name && isInputError(error) ? new InputError(`${name}: ${error.message}`, { cause: error }) : error;
  }
}

/** Code that is fetched when it is first needed may be gone, if the app was updated meanwhile. */
export function loaded<Part>(loading: Promise<Part>): Promise<Part> {
  return loading.catch((cause) => {
    throw new InputError('A part of the app could not be loaded. Reload the page.', { cause });
  });
}

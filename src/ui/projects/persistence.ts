import { projectNews } from './news.ts';

export const MAY_BE_CLEARED =
  'The browser has not promised to keep saved work. It may clear it when the disk runs low or a private window closes, ' +
  'and Safari does after seven days of use without a visit here. Download what matters.';

let isGranted = false;
let hasAsked = false;

/** Whether the browser has promised to keep the storage until the user clears it. */
export const isPersistent = () => isGranted;

/** Plain http has no `navigator.storage`. */
async function learn(method: 'persist' | 'persisted'): Promise<void> {
  if (!(await navigator.storage?.[method]().catch(() => false))) return;
  isGranted = true;
  projectNews.dispatchEvent(new Event('change'));
}

/** Once a visit, and only when there is something to keep, since Firefox puts the question to the user. */
export function askToPersist(): void {
  if (!hasAsked) void learn('persist');
  hasAsked = true;
}

void learn('persisted');

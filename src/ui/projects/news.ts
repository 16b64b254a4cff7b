/** Emits `change` when a project or its state has changed, and `elsewhere` first if this tab may not have been the cause. */
export const projectNews = new EventTarget();
const otherTabs = new BroadcastChannel('frobenius-projects');

function hear(): void {
  for (const type of ['elsewhere', 'change']) projectNews.dispatchEvent(new Event(type));
}

otherTabs.addEventListener('message', hear);
// Nothing announces that the user has cleared the site's data in the browser's settings.
document.addEventListener('visibilitychange', () => document.hidden || hear());

/** Tells this tab and the others. */
export function announce(): void {
  projectNews.dispatchEvent(new Event('change'));
  // oxlint-disable-next-line unicorn/require-post-message-target-origin -- A channel has no target.
  otherTabs.postMessage(undefined);
}

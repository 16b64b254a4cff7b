/** A worker can tell by how it was itself started. */
const isBehindServiceWorker = () =>
  typeof document === 'undefined' ? location.protocol !== 'blob:' : !!navigator.serviceWorker?.controller;

/**
 * Starts a worker under the page's content security policy. One that starts from its own address obeys only that
 * response's headers, which the service worker sends and a static host does not. One that starts from a blob inherits
 * its maker's policy, but in Firefox its imports bypass the service worker.
 */
export function startUnderPolicy(script: string): Worker {
  const { href } = new URL(script, import.meta.url);
  const importer = new Blob([`import ${JSON.stringify(href)};`], { type: 'text/javascript' });
  return new Worker(isBehindServiceWorker() ? href : URL.createObjectURL(importer), { type: 'module' });
}

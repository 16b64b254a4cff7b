import type { Plugin } from 'vite';

/** What both pages may load. No directive names a host, and `connect-src` leaves out even the page's own. */
const SHARED = {
  'default-src': "'none'",
  // Lit and Plot write style attributes and elements.
  'style-src': "'unsafe-inline'",
  'script-src': "'wasm-unsafe-eval'",
  'worker-src': 'blob:',
  'img-src': 'data: blob:',
  'font-src': 'data:',
  'connect-src': 'data: blob:',
  'manifest-src': '',
  'base-uri': "'none'",
  'form-action': "'none'",
};

type Directive = keyof typeof SHARED;

/** The content security policy, with `more` sources for some directives. */
export function policyWith(more: Partial<Record<Directive, string>>): string {
  return (Object.keys(SHARED) as Directive[])
    .map((name) => [name, SHARED[name], more[name]].filter(Boolean))
    .filter((words) => words.length > 1)
    .map((words) => words.join(' '))
    .join('; ');
}

/** The served page also loads its own files. */
export const SERVED_POLICY = policyWith(
  Object.fromEntries(
    ['script-src', 'style-src', 'worker-src', 'img-src', 'font-src', 'manifest-src'].map((name) => [name, "'self'"]),
  ),
);

/** Puts a policy before all that it governs. */
export function withPolicy(html: string, policy: string): string {
  const charset = /<meta charset[^>]*>/;
  if (!charset.test(html)) throw new Error('index.html has no <meta charset> for the policy to follow.');
  return html.replace(charset, `$&\n    <meta http-equiv="Content-Security-Policy" content="${policy}" />`);
}

/** The development server needs a socket, and so has no policy. */
export function servedPolicy(): Plugin {
  return { name: 'policy', apply: 'build', transformIndexHtml: (html) => withPolicy(html, SERVED_POLICY) };
}

const KEY = 'frobenius-theme';
const { style } = document.documentElement;

function remember(action: () => void): void {
  try {
    action();
  } catch {
    // Storage is switched off, so the choice lasts for this visit only.
  }
}

export function restoreTheme(): void {
  remember(() => (style.colorScheme = localStorage.getItem(KEY) ?? ''));
}

/** Switches between light and dark. Back at the system's own theme, the page follows the system again. */
export function toggleTheme(): void {
  const opposite = matchMedia('(prefers-color-scheme: dark)').matches ? 'light' : 'dark';
  style.colorScheme = style.colorScheme === opposite ? '' : opposite;
  remember(() => localStorage.setItem(KEY, style.colorScheme));
}

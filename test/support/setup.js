import { rmSync } from 'node:fs';
import { BROWSER, DATA, scratchFolder, SWIFTSHADER } from './paths.js';

export function setup() {
  if (!BROWSER && process.env.CI) throw new Error('No Chromium was found. Put it on PATH or in FROBENIUS_BROWSER.');
  if (!BROWSER) console.warn('Browser tests are skipped: put Chromium or Chrome on PATH, or in FROBENIUS_BROWSER.');
  if (!DATA) console.warn('Real-data tests are skipped: FROBENIUS_DATA is not set.');
  // Beside the system's own drivers, so a real GPU is still preferred.
  const driver = process.env.FROBENIUS_LAVAPIPE ?? SWIFTSHADER;
  if (driver) process.env.VK_ADD_DRIVER_FILES ??= driver;
  const scratch = (process.env.FROBENIUS_SCRATCH = scratchFolder());
  process.env.XDG_RUNTIME_DIR ??= scratch; // Vulkan drivers complain without one.
  return () => rmSync(scratch, { recursive: true, force: true });
}

import { execFile } from 'node:child_process';
import { CLI } from './paths.js';

/** Runs the built program. */
export function frobenius(args, env = {}) {
  return new Promise((resolve) => {
    execFile(process.execPath, [CLI, ...args], { env: { ...process.env, ...env } }, (error, stdout, stderr) =>
      resolve({ status: error?.code ?? 0, stdout, stderr }),
    );
  });
}

export async function json(...args) {
  const { status, stdout, stderr } = await frobenius([...args, '--json']);
  if (status !== 0) throw new Error(stderr);
  return JSON.parse(stdout);
}

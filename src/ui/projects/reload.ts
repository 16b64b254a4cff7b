import { unlessStorageIsOff } from '../theme.ts';
import type { KeptProject } from './kept-project.ts';
import { projectNews } from './news.ts';

const KEY = 'frobenius-project';

/** Gives the id of the project that was open before a reload, once: if opening it crashes, the next load starts clean. */
export function takeOpenProject(): string | undefined {
  return unlessStorageIsOff(() => {
    const id = sessionStorage.getItem(KEY) ?? undefined;
    sessionStorage.removeItem(KEY);
    return id;
  });
}

export function rememberOpenProject(project?: KeptProject): void {
  unlessStorageIsOff(() => (project ? sessionStorage.setItem(KEY, project.id) : sessionStorage.removeItem(KEY)));
}

/** Keeps the state of the open project true, and has the browser ask before it leaves one that is not saved. */
export function guardUnsaved(open: () => KeptProject | undefined, onChange: () => void): void {
  addEventListener('beforeunload', (event) => open()?.isSaved === false && event.preventDefault());
  projectNews.addEventListener('elsewhere', () => void open()?.verify());
  projectNews.addEventListener('change', onChange);
}

/** Whether a project may be closed. A save under way may yet fail, so it is waited for. */
export async function mayClose(project?: KeptProject): Promise<boolean> {
  return (
    !project || (await project.verify()) || confirm(`Your work on “${project.name}” is not saved. Close it anyway?`)
  );
}

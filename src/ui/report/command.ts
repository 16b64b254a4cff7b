import type { ReadOptions } from '../../io/options.ts';
import type { Run } from '../run.ts';
import type { Chapter, Flag } from './chapter.ts';

/** For a POSIX shell. */
const quoted = (word: string) => (/^[\w.,=/:+-]+$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`);
const path = ({ name }: { name: string }) => (name.startsWith('-') ? `./${name}` : name);
const each = (name: string, values: unknown): Flag[] => [values ?? []].flat().map((value) => [name, value]);
const pairs = (name: string, values = {}) => Object.entries(values).map((pair): Flag => [name, pair.join('=')]);

function readFlags({ as: _, columns, join, directed, ...others }: ReadOptions): Flag[] {
  const plain = Object.entries(others).flatMap(([key, value]): Flag[] => {
    const name = key.replace(/[A-Z]/, (capital) => `-${capital.toLowerCase()}`);
    return typeof value === 'boolean' ? [[value ? name : `no-${name}`]] : each(name, value);
  });
  const direction: Flag[] = directed === undefined ? [] : [[directed ? 'directed' : 'undirected']];
  return [...pairs('column', columns), ...each('join', join?.length === 0 ? 'none' : join), ...direction, ...plain];
}

function ownFlags({ request, sides, evaluation, network, posts }: Run): Flag[] {
  const { model, analysis } = request;
  const files = sides.map(({ file, subject = 'nodes' }): Flag => [subject, path(file)]);
  if (!evaluation)
    return [
      ...files,
      ...each('from', network?.from),
      ...Object.entries(analysis?.settings ?? {}),
      ...each('seed', analysis?.seed),
      ...each(
        'class',
        request.classes?.map(({ label, name }) => `${label}=${name}`),
      ),
      ...(posts?.pseudonyms ? [['pseudonymise'] as Flag, ...each('release', request.release)] : []),
    ];
  const settings = evaluation.model === (model?.model ?? 'auto') ? model?.settings : {};
  return [
    ...files,
    ['model', evaluation.model],
    // Left unset, auto's effort follows the device.
    ...pairs('set', {
      ...settings,
      ...(Number(evaluation.settings.effort) > 1 && { effort: evaluation.settings.effort }),
    }),
    ...each('split', evaluation.split.kind === 'random' ? undefined : evaluation.split.kind),
    ['seed', evaluation.seed],
  ];
}

function filterFlags({ request: { filter }, project }: Run): Flag[] {
  const { conditions, by, unit, timeZone } = project.choices.selection ?? {};
  return [
    ...each('filter', filter?.conditions),
    ...each('select', conditions),
    ...each('by', by),
    ...each('per', unit),
    ...each('time-zone', timeZone ?? filter?.timeZone),
  ];
}

/** The command line that does what the page did. It names the file as the report does. */
export function commandFor(run: Run, name: string, chapter: Chapter): string {
  const { read } = run.request;
  const member = run.posts?.pseudonyms && read.member ? run.inspection!.members?.read : read.member;
  const flags = [
    ...readFlags({ ...read, ...(member && { member }) }),
    ...ownFlags(run),
    ...(chapter.flags ?? []),
    ...filterFlags(run),
  ].map(([flag, value]) =>
    value === undefined ? `--${flag}` : `--${flag}${String(value).startsWith('-') ? '=' : ' '}${quoted(String(value))}`,
  );
  const { command = run.network ? 'network' : run.posts ? 'posts' : 'evaluate' } = chapter;
  return ['frobenius', command, quoted(path({ name })), ...flags].join(' ');
}

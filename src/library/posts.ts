import { host } from '#host';
import type { DeviceInfo } from '../compute/compute.ts';
import { shortest } from '../data/columns.ts';
import { InputError } from '../data/errors.ts';
import { parseOptions } from '../data/options.ts';
import { plural, quote } from '../data/text.ts';
import type { ExportTable } from '../io/csv.ts';
import { describeReading } from '../io/inspection.ts';
import type { ReadOptions } from '../io/options.ts';
import { previewFile, type PostsData } from '../io/read.ts';
import { readRows } from '../io/rows.ts';
import { describeAuthor } from '../posts/authors.ts';
import { Browser } from '../posts/browser.ts';
import { POST_FIGURES } from '../posts/figure.ts';
import { labelOther } from '../posts/label-other.ts';
import { findPseudonyms, pseudonymise } from '../posts/privacy/pseudonymise.ts';
import type { HiddenWord } from '../posts/privacy/pseudonyms.ts';
import type { PostRow } from '../posts/rows.ts';
import { checkStudy, studyPosts } from '../posts/study.ts';
import { type PostsSummary, summarize } from '../posts/summary.ts';
import { POST_TABLES, tablesOf } from '../posts/tables.ts';
import type { PostsWork } from '../projects/project.ts';
import { withoutNames } from '../projects/pseudonymised.ts';
import type { Engine } from '../workers/engine.ts';
import { asTableFiles, withSource, writeFiles } from './files.ts';
import { type Account, DEFAULT_TOP, readPart, rejectedTable, withEngine } from './job.ts';
import { checkSave, openMain, overSaved, rowsOf, savedWork, saveProject } from './main-file.ts';
import { type PostsOptions, postsOptions, type Source } from './options.ts';

export interface PostsResult extends PostsSummary, Account {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  /** The author that was asked for, with those most like them. */
  author?: ReturnType<typeof describeAuthor>;
  /** The posts most like the one that was asked for. */
  like?: (PostRow & { similarity: number })[];
  /** With `pseudonymise`: the names that are also dictionary words, which `release` can give back. */
  hiddenWords?: HiddenWord[];
  ms: Record<string, number>;
}

/** `posts` are those that were read, which still have their ids. */
function likePost(browser: Browser, posts: PostsData, id: string, top: number): PostsResult['like'] {
  if (!browser.study.groups) throw new InputError('Finding posts like another needs the step "groups".');
  const post = posts.id ? posts.id.indices.indexOf(posts.id.dictionary.indexOf(id)) : Number(id) - 1;
  if (!(Number.isInteger(post) && post >= 0 && post < posts.count)) {
    throw new InputError(
      `There is no post ${quote(id)}. ${posts.id ? `Ids look like ${quote(posts.id.dictionary.ids[0]!)}` : `With no id column, posts are numbered 1 to ${posts.count}`}.`,
    );
  }
  return browser
    .like(post, top)
    .map(({ post: other, similarity }) => ({ ...browser.row(other), similarity: shortest(similarity) }));
}

/** Reads a further file as the first was read if it has the same columns, and otherwise by its own. */
function readLike(engine: Engine, source: Source, { preview: { plan } }: PostsData, options: PostsOptions) {
  return withSource(source, async (blob) => {
    const { plan: own, members, ...found } = await previewFile(blob, { as: 'posts', encoding: options.encoding });
    // The files of an archive each have their own encoding.
    const { encoding } = members ? options : found;
    const isAlike = own?.width === plan.width && String(own.header) === String(plan.header);
    const columns = Object.fromEntries(Object.entries(plan.roles).map(([role, column]) => [role, column + 1]));
    const read: ReadOptions = isAlike ? { ...readPart(options), member: undefined, columns, encoding } : { encoding };
    const job = { signal: options.signal };
    return {
      own: await engine.readAs('posts', blob, read, job),
      rows: () => readRows(blob, { ...read, as: 'posts' }, job),
    };
  });
}

/** The PNG is left out where there is no canvas to paint it on. */
async function figures(browser: Browser, options: PostsOptions) {
  const toPng = await host.pngPainter();
  const possible = Object.entries(POST_FIGURES).filter(([name]) => toPng || !name.endsWith('.png'));
  return Object.fromEntries(possible.map(([name, write]) => [name, () => write(browser, toPng!, options)]));
}

/** Finds a file of posts' sentiment, relevant posts, interest groups and influential authors. */
export async function posts(file: Source, input: PostsOptions = {}): Promise<PostsResult> {
  const options = parseOptions(postsOptions, input);
  const { out, save, author, like, apply, top = DEFAULT_TOP, only, settings, seed } = options;
  const main = await openMain(file, options, 'posts');
  const analysis = overSaved(main.saved?.recipe.analysis, { only, settings, seed });
  const plan = checkStudy(analysis);
  checkSave(main, options);
  const { pseudonymise: isHiding = main.saved?.recipe.pseudonymise, release = main.saved?.recipe.release } = options;
  if (options.release && !isHiding) throw new InputError('Words can only be released with "pseudonymise".');
  if (apply !== undefined && !out)
    throw new InputError('The labelled file is only in the exports. Name a folder for them with --out.');
  if (apply !== undefined && !plan.steps.includes('sentiment'))
    throw new InputError('Labelling another file needs the step "sentiment".');
  return withEngine(options, async (engine) => {
    const opening = engine.compute(options.backend);
    opening.catch(() => {}); // Awaited below.
    const started = performance.now();
    const { input: given, own } = await rowsOf(main, readPart(options), (blob, how) =>
      engine.readAs('posts', blob, how, options),
    );
    const [testFile, otherFile] = await Promise.all(
      [options.test, apply].map((source) =>
        source === undefined ? undefined : readLike(engine, source, own, options),
      ),
    );
    const further = [testFile, otherFile].flatMap((one) => one?.own ?? []);
    const mask = await findPseudonyms([own, ...further], { pseudonymise: isHiding, release }, plan.seed, options);
    const data = await pseudonymise(own, mask, options);
    const test = testFile && (await pseudonymise(testFile.own, mask, options));
    const other = otherFile && {
      own: otherFile.own,
      data: await pseudonymise(otherFile.own, mask, options),
      rows: await otherFile.rows(),
    };
    const known =
      test?.text.indices.filter((text) => data.text.dictionary.indexOf(test.text.dictionary.ids[text]!) >= 0).length ??
      0;
    if (test && known > test.count / 2)
      throw new InputError('Most posts of the test file are in the first file too, so they would not test anything.');
    const read = performance.now() - started;
    const tools = { compute: await opening, map: engine.map, job: options };
    const corrections = main.saved?.work.corrections ?? new Map<number, number>();
    // Another file's accounts may be named in the first.
    const names = { pseudonymise: options.pseudonymise, release: options.release, other: mask && other };
    const study =
      savedWork(main, { only, settings, seed, test, ...names })?.study ??
      (await studyPosts(data, plan, tools, { test, corrections }));
    const browser = new Browser(study);
    const asked = {
      author: author === undefined ? undefined : describeAuthor(browser, mask?.find(author) ?? author, top),
      like: like === undefined ? undefined : likePost(browser, own, like, top),
    };
    const summary = await summarize(browser, top);
    const untested = test
      ? test.count - Math.round((summary.sentiment?.tested ?? 0) / (summary.sentiment?.coverage ?? 1))
      : 0;
    if (untested > 0 && summary.sentiment)
      summary.gaps.push(
        `Left out of the test: ${plural(untested, 'post')} whose label is missing or not in the first file.`,
      );
    if (known > 0) summary.gaps.push(`The first file also has the text of ${plural(known, 'post')} of the test file.`);

    const tables: Record<string, ExportTable | undefined> = { 'rejected-rows': rejectedTable(data) };
    if (out) for (const name of tablesOf(study)) tables[name] = await POST_TABLES[name].build({ browser, tools });
    if (other) tables.labelled = await labelOther(study.sentiment!, other, tools);
    const files = { ...asTableFiles(tables, options), ...(tables.timeline && (await figures(browser, options))) };
    const written = out ? await writeFiles(out, files, [file, options.test, apply]) : [];
    if (save !== undefined) {
      const strays = main.saved?.work.strays;
      const whole: PostsWork = { kind: 'posts', own, data, joined: [], study, corrections, strays };
      const recipe = { ...given, analysis };
      const project = mask ? await withoutNames(recipe, whole) : { recipe, work: whole };
      written.push(...(await saveProject(save, main, project.recipe, project.work)));
    }
    return {
      backend: tools.compute.device.backend,
      device: tools.compute.device,
      ...summary,
      ...asked,
      hiddenWords: mask?.words,
      ms: { read, ...study.ms },
      ...describeReading(data),
      written,
    };
  });
}

import { host } from '#host';
import type { DeviceInfo } from '../compute/compute.ts';
import { InputError } from '../core/errors.ts';
import { parseOptions } from '../core/options.ts';
import { readFurther } from '../jobs/posts/further-files.ts';
import { PostsResults } from '../jobs/posts/results.ts';
import { type Files, ignoringSelection } from '../jobs/results.ts';
import type { describeAuthor } from '../posts/authors/authors.ts';
import type { ComparedPosts } from '../posts/compare.ts';
import type { HiddenWord } from '../posts/privacy/pseudonyms.ts';
import type { PostRow } from '../posts/rows.ts';
import { CLASSIFIER_FILE, readClassifier } from '../posts/sentiment/saved-classifier.ts';
import type { PostsSummary } from '../posts/summary.ts';
import { Call, checkCall } from './call.ts';
import { type Account, DEFAULT_TOP, withEngine } from './engine.ts';
import { withSource } from './files.ts';
import { openMain, overSaved } from './main-file.ts';
import type { Source } from './options/common.ts';
import { type PostsOptions, postsOptions } from './options/posts.ts';

export interface PostsResult extends PostsSummary, Account {
  backend: DeviceInfo['backend'];
  device: DeviceInfo;
  /** With `by`: each value, range or period of that column. */
  by?: ComparedPosts[];
  /** The author that was asked for, with those most like them. */
  author?: ReturnType<typeof describeAuthor>;
  /** The posts most like the one that was asked for. */
  like?: (PostRow & { similarity: number })[];
  /** The word that was asked for, in its contexts. */
  word?: Awaited<ReturnType<PostsResults['exploring']['contexts']>>;
  /** With `pseudonymise`: the names that are also dictionary words, which `release` can give back. */
  hiddenWords?: HiddenWord[];
  ms: Record<string, number>;
}

/** A bad one is refused before the posts are read. */
async function toClassifier(blob: Blob): Promise<File> {
  await readClassifier(blob);
  return new File([await blob.arrayBuffer()], CLASSIFIER_FILE, {
    lastModified: blob instanceof File ? blob.lastModified : 0,
  });
}

/** Finds a file of posts' sentiment, relevant posts, topics and influential authors. */
export async function posts(file: Source, input: PostsOptions = {}): Promise<PostsResult> {
  const options = parseOptions(postsOptions, input);
  const { out, author, like, apply, top = DEFAULT_TOP, only, settings, seed, pseudonymise, release, classes } = options;
  const { word } = options;
  const main = await openMain(file, options, 'posts');
  const classifier = options.classifier === undefined ? undefined : await withSource(options.classifier, toClassifier);
  const analysis = overSaved(main.recipe.analysis, { settings, seed });
  const topicEdits = options.topicEdits && [...(main.recipe.topicEdits ?? []), ...options.topicEdits];
  const changes = {
    topicEdits,
    analysis,
    pseudonymise,
    release,
    classes,
    classifier,
    labelledAtRandom: options.labelledAtRandom,
  };
  await checkCall(main, changes, options);
  const isHiding = pseudonymise ?? main.recipe.pseudonymise;
  if (release && !isHiding) throw new InputError('Words can only be released with "pseudonymise".');
  if (apply !== undefined && !out)
    throw new InputError('The labelled file is only in the exports. Name a folder for them with --out.');
  if (options.saveClassifier && !out) throw new InputError('Name a folder for the classifier with --out.');
  if (apply !== undefined && only && !only.includes('sentiment') && !only.includes('groups'))
    throw new InputError('Labelling another file needs the step "sentiment" or "groups".');
  return withEngine(options, { file }, async (engine) => {
    const call = await Call.open<'posts'>(engine, main, changes, options);
    const read = (source?: Source) =>
      source === undefined
        ? undefined
        : withSource(source, (blob) =>
            readFurther(engine, blob, call.rows.own, call.recipe.read, { signal: options.signal }),
          );
    const [test, other] = await Promise.all([read(options.test), read(apply)]);
    // Another file's accounts may be named in the first.
    const more = !!(only || test || classifier || (isHiding && other));
    const results = await call.results({ only, test: test?.own, other: other?.own }, more);
    // A project's edits are dropped where they no longer apply. Those of the call must hold.
    const refusal = options.topicEdits?.map((edit) => results.refused?.get(edit)).find(Boolean);
    if (refusal) throw new InputError(refusal);
    const { selection = {} } = call.choices;
    const asked = {
      by:
        selection.by === undefined
          ? undefined
          : (await results.compared({ ...selection, by: selection.by }, top)).groups,
      author: author === undefined ? undefined : await results.author(await results.shownName(author), top, selection),
      word: word === undefined ? undefined : await results.exploring.contexts(word, selection, { length: top }),
      like: like === undefined ? undefined : results.like(like, top),
    };
    const summary = await results.summary(top, selection);
    const tables = {
      ...results.tables(call.choices, options),
      contexts: word === undefined ? undefined : () => results.exploring.contextsTable(word, selection),
      labelled: other && ignoringSelection(() => results.labelled(other, options)),
    };
    const { [CLASSIFIER_FILE]: learnt, ...figures } = out
      ? results.files(call.choices, await host.pngPainter(), options)
      : {};
    if (options.saveClassifier && !learnt)
      throw new InputError('Nothing was learnt from labels, so there is no classifier to save.');
    const files: Files = options.saveClassifier ? { ...figures, [CLASSIFIER_FILE]: learnt! } : figures;
    const written = [...(await call.write(tables, files)), ...(await call.save(results))];
    const { device } = call.compute;
    return {
      backend: device.backend,
      device,
      ...summary,
      ...asked,
      hiddenWords: results.work.pseudonyms?.words,
      ms: { read: call.readMs, ...results.work.study.ms },
      ...call.account(results.rows.data),
      written,
    };
  });
}

import type { Dictionary } from '../core/dictionary.ts';
import { isInputError } from '../core/errors.ts';
import { describesThings, merit } from '../io/members/merit.ts';
import { kindOf, type Preview, previewFile } from '../io/read.ts';

export interface SortedFiles {
  /** Ratings, posts or a network. */
  main?: File;
  /** Files about the items or users, or a node table. */
  sides: File[];
  ignored: string[];
}

/** Picks the files to use from whatever was dropped, which may be a whole data set with its read-me. */
export async function sortFiles(files: File[], openIds: Dictionary[] = []): Promise<SortedFiles> {
  const previews = new Map<File, Preview | undefined>();
  for (const file of files) {
    previews.set(
      file,
      await previewFile(file).catch((error) => (isInputError(error) ? undefined : Promise.reject(error))),
    );
  }
  const isAlone = files.length === 1;
  const only = previews.get(files[0]!);
  if (isAlone && only?.format === 'table' && describesThings(only)) {
    if (
      only.rows
        .slice(only.plan.header ? 0 : 1)
        .every((cells) =>
          cells.slice(0, only.plan.header ? 2 : 1).some((id) => openIds.some((ids) => ids.indexOf(id) >= 0)),
        )
    )
      return { sides: files, ignored: [] };
  }
  // Of equals, the one that holds most: a packed file unpacks to about three times its size.
  const bulk = ({ name, size }: File) => (/\.(gz|zip|xlsx|parquet)$/i.test(name) ? 3 * size : size);
  const meritOf = (file: File) => merit(previews.get(file), isAlone);
  const [main] = files.filter(meritOf).sort((a, b) => meritOf(b) - meritOf(a) || bulk(b) - bulk(a));
  const shown = main && previews.get(main);
  const fits = (file: File) =>
    meritOf(file) === 0 || (shown && kindOf(shown) !== 'posts' && describesThings(previews.get(file)));
  // The largest comes last, and so has the last word on titles.
  const sides = files.filter((file) => file !== main && fits(file)).sort((a, b) => bulk(a) - bulk(b));
  return {
    main,
    sides,
    ignored: files.filter((file) => file !== main && !sides.includes(file)).map(({ name }) => name),
  };
}

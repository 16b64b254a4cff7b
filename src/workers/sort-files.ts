import { isInputError } from '../data/errors.ts';
import { previewFile } from '../io/read.ts';

export interface SortedFiles {
  ratings?: File;
  titles?: File;
  ignored: string[];
}

/** Picks the ratings and the titles from whatever was dropped, which may be a whole data set with its read-me. */
export async function sortFiles(files: File[]): Promise<SortedFiles> {
  const merits: { file: File; ratings: number; titles: number }[] = [];
  for (const file of files) {
    const plan = await previewFile(file).then(
      (preview) => preview.plan,
      (error) => (isInputError(error) ? undefined : Promise.reject(error)),
    );
    const { user, rating, title } = plan?.roles ?? {};
    const rated = plan?.kind === 'ratings';
    // A catalogue with a column of average ratings looks like one person's ratings.
    const listsTitles =
      plan?.kind === 'items'
        ? title !== undefined
        : rated && user === undefined && title !== undefined && files.length > 1;
    merits.push({
      file,
      ratings: listsTitles
        ? 0
        : !rated
          ? 1
          : plan.layout === 'wide' || (user !== undefined && rating !== undefined)
            ? 3
            : 2,
      titles: +listsTitles,
    });
  }
  // Of equals, the one that holds most: a gzipped file unpacks to about three times its size.
  const bulk = ({ name, size }: File) => (/\.gz$/i.test(name) ? 3 * size : size);
  const best = (role: 'ratings' | 'titles') =>
    merits.filter((merit) => merit[role] > 0).sort((a, b) => b[role] - a[role] || bulk(b.file) - bulk(a.file))[0]?.file;
  const [ratings, titles] = [best('ratings'), best('titles')];
  return {
    ratings,
    titles,
    ignored: files.filter((file) => file !== ratings && file !== titles).map(({ name }) => name),
  };
}

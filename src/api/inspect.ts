import { naming } from '../core/errors.ts';
import { parseOptions } from '../core/options.ts';
import { inspect as inspectData, type Inspection } from '../io/inspection.ts';
import { rejectedRows } from '../jobs/results.ts';
import { type Account, withEngine } from './engine.ts';
import { asTableFiles, nameOf, writeFiles } from './files.ts';
import { openMain } from './main-file.ts';
import { type InspectOptions, inspectOptions, type Source } from './options/common.ts';

/** Reads a file and says what it found. */
export async function inspect(file: Source, input: InspectOptions = {}): Promise<Inspection & Account> {
  const options = parseOptions(inspectOptions, input);
  return withEngine(options, { file }, async (engine) => {
    const { recipe, saved } = await openMain(file, options);
    const data = saved?.rows.data ?? (await naming(nameOf(file), () => engine.read(recipe.file, recipe.read, options)));
    const rejected = options.out ? rejectedRows(data, recipe.pseudonymise ? undefined : recipe, options) : undefined;
    const tables = { 'rejected-rows': await rejected?.() };
    return {
      ...inspectData(data),
      written: options.out ? await writeFiles(options.out, asTableFiles(tables, options)) : [],
    };
  });
}

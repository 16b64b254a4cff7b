import { naming } from '../data/errors.ts';
import { parseOptions } from '../data/options.ts';
import { inspect as inspectData, type Inspection } from '../io/inspection.ts';
import { asTableFiles, nameOf, writeFiles } from './files.ts';
import { type Account, readPart, rejectedTable, withEngine } from './job.ts';
import { openMain } from './main-file.ts';
import { type InspectOptions, inspectOptions, type Source } from './options.ts';

/** Reads a file and says what it found. */
export async function inspect(file: Source, input: InspectOptions = {}): Promise<Inspection & Account> {
  const options = parseOptions(inspectOptions, input);
  return withEngine(
    options,
    async (engine) => {
      const { blob, saved } = await openMain(file, options);
      const data =
        saved?.work.data ?? (await naming(nameOf(file), () => engine.read(blob, readPart(options), options)));
      const written = options.out
        ? await writeFiles(options.out, asTableFiles({ 'rejected-rows': rejectedTable(data) }, options))
        : [];
      return { ...inspectData(data), written };
    },
    { file },
  );
}

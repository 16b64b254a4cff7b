import { Command, CommanderError } from 'commander';
import { version } from '../../package.json';
import { InputError, isInputError } from '../core/errors.ts';
import { messageOf } from './answers.ts';
import { toNumber } from './flags/common.ts';
import { BAD_INPUT, complain, write } from './output.ts';

const ratings = () => import('./commands/ratings.ts');

/** Each command's description, and its flags and action, whose code is loaded only when it is named. */
const COMMANDS: Record<string, [string, () => Promise<(command: Command) => void>]> = {
  inspect: ['read a file and say what it holds', async () => (await import('./commands/inspect.ts')).defineInspect],
  evaluate: ['train, and score on held-out rows', async () => (await ratings()).defineEvaluate],
  compare: ['score several models or settings on the same folds', async () => (await ratings()).defineCompare],
  recommend: ['train on all rows, and list items for a user', async () => (await ratings()).defineRecommend],
  network: [
    'find the central nodes and the communities of a network',
    async () => (await import('./commands/network.ts')).defineNetwork,
  ],
  posts: [
    'find the sentiment, topics and influential authors of posts',
    async () => (await import('./commands/posts.ts')).definePosts,
  ],
  paper: ["run a paper's experiment, beside its claims", async () => (await import('./commands/paper.ts')).definePaper],
};

const program = new Command('frobenius')
  .description('Recommendations, sentiment, communities and influence, computed on this machine.')
  .version(version)
  .configureOutput({ writeOut: write })
  .exitOverride();

program
  .command('serve', { isDefault: true })
  .description('open the app in a browser (the default)')
  .option('--port <n>', 'the port on 127.0.0.1', toNumber)
  .option('--no-open', 'only print the address')
  .allowExcessArguments()
  .action(async (flags: { port?: number; open: boolean }, { args: [stray] }: Command) => {
    if (stray)
      throw new InputError(`There is no command "${stray}". The commands are: ${Object.keys(COMMANDS).join(', ')}.`);
    const address = await (await import('./serve.ts')).serve(flags.port);
    write(`Frobenius is at ${address} (Ctrl+C stops it)\n`);
    // With no browser to open, the printed address still serves.
    if (flags.open) await import('open').then(({ default: open }) => open(address)).catch(() => {});
  });

// The list of commands shows each one's arguments, so the help needs them all.
const isHelp = process.argv.some((word) => ['help', '--help', '-h'].includes(word));
for (const [name, [description, load]] of Object.entries(COMMANDS)) {
  const command = program.command(name).description(description);
  if (isHelp || process.argv.includes(name)) (await load())(command);
}

try {
  await program.parseAsync();
} catch (error) {
  if (isInputError(error)) complain(messageOf(error));
  else if (!(error instanceof CommanderError)) throw error;
  else if (error.exitCode) process.exitCode = BAD_INPUT;
}

import { Mailbox } from '../compute/cpu/mailbox.ts';
import { type Exports, instantiate, type Program } from '../compute/cpu/program.ts';
import { type BlockTask, parseBlock } from '../io/table/parse-block.ts';
import { splitBlock, type SplitTask } from '../io/table/split-block.ts';
import { runMapTask, type TaskInput, type TaskName } from '../posts/tasks.ts';

let kernels: Exports;
let mailbox: Mailbox;

/** What each worker of the pool does. */
export const helper = {
  parse: async (task: BlockTask) => parseBlock(task),
  split: async (task: SplitTask) => splitBlock(task),
  map: (name: TaskName, input: TaskInput<TaskName>) => runMapTask(name, input),
  async attach(program: Program, scratch: number, calls: SharedArrayBuffer) {
    kernels = await instantiate(program);
    kernels.useScratch(scratch);
    mailbox = new Mailbox(calls);
  },
  serve: async (number: number) => mailbox.serve(kernels, number),
};

export type Helper = typeof helper;

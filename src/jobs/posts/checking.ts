import { NONE } from '../../core/columns.ts';
import type { PostsData } from '../../io/content/file-data.ts';
import type { PostQuery } from '../../posts/query.ts';
import { countDrawn, drawOrder, Sample } from '../../posts/sentiment/check.ts';
import type { Corrections } from '../../posts/sentiment/corrections.ts';
import { sharesOf } from '../../posts/sentiment/shares.ts';
import type { PostsWork } from '../../projects/workspaces/posts.ts';

/** The posts that come next, so that the page need not wait between two keys. */
const QUEUED = 10;

/** The random sample of a study: the file's labels if they were drawn at random, and otherwise the user's answers. */
export class Checking {
  private builtOrder?: Uint32Array;
  private built?: { sample?: Sample };

  constructor(
    private readonly query: PostQuery,
    private readonly work: PostsWork,
    private readonly own: PostsData,
    private readonly isInFile = false,
  ) {}

  get order(): Uint32Array {
    return (this.builtOrder ??= drawOrder(this.work.tickets ?? this.own.lines ?? this.query.all));
  }

  get sample(): Sample | undefined {
    const { study } = this.query;
    const isNeeded = (this.isInFile || this.answers.size > 0) && study.labels.classOf.includes(NONE);
    return (this.built ??= { sample: isNeeded ? Sample.of(study, this.labelOf(), this.isInFile) : undefined }).sample;
  }

  /** To be called when a label has changed. */
  forget(): void {
    this.built = undefined;
  }

  answer(post: number, label: number): void {
    (this.work.checks ??= { corrections: new Map() }).corrections.set(post, label);
    this.forget();
  }

  takeBack(): void {
    this.answers.delete(this.order[countDrawn(this.order, this.answers) - 1]!);
    this.forget();
  }

  describe() {
    const { query, order, answers, sample } = this;
    const drawn = countDrawn(order, answers);
    const next = order.subarray(drawn, drawn + answers.size + QUEUED).filter((post) => !answers.has(post));
    return {
      drawn,
      skipped: order.subarray(0, drawn).filter((post) => answers.get(post) === NONE).length,
      next: Array.from(next.subarray(0, QUEUED), (post) => ({ post, text: query.row(post).text })),
      outcome: sample && {
        ...sample.describe(query.all),
        shares: sharesOf(query, query.all, sample).shares,
        uncorrected: sharesOf(query, query.all).shares,
      },
    };
  }

  private get answers(): Corrections {
    return this.work.checks?.corrections ?? new Map();
  }

  private labelOf(): Uint32Array {
    const { answers, query } = this;
    const { classOf } = query.study.labels;
    // A label that the user added to the file's was not drawn at random.
    const isDrawn = (post: number) => this.own.label && this.own.label.indices[post] !== NONE;
    if (this.isInFile) return classOf.map((label, post) => (isDrawn(post) ? label : NONE));
    const labelOf = classOf.map(() => NONE);
    for (const post of this.order.subarray(0, countDrawn(this.order, answers))) labelOf[post] = answers.get(post)!;
    return labelOf;
  }
}

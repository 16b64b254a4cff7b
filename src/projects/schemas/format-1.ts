// Turns what format 1 stored, which was the objects in memory, into the stored shape of format 2.

interface Fitted {
  users: unknown;
  items: unknown;
  scale: { max: number };
  links?: unknown;
  picks?: unknown;
  drift?: unknown;
  doubt?: unknown;
  head?: unknown;
  parts?: { fitted: Fitted }[];
  lists?: Fitted;
  ranksOnly?: boolean;
}

interface Work {
  kind: string;
  own: unknown;
  data: unknown;
  joined: unknown;
  fitted?: Fitted;
  analysis?: object;
}

/** Its optional parts told a model's form, in this order. */
function toScorer({ users, items, scale, links, picks, drift, doubt, head, parts }: Fitted): object {
  const factors = { users, items, scale };
  if (scale.max === Infinity)
    return { form: 'picks', factors, links: links ? [{ rows: links, weight: 1 }] : [], confidence: picks };
  if (parts)
    return { form: 'blend', factors, parts: parts.map((part) => ({ ...part, scorer: toScorer(part.fitted) })) };
  if (head) return { form: 'head', factors, head };
  if (doubt) return { form: 'posterior', factors, drift, variance: doubt };
  return drift ? { form: 'temporal', factors, drift } : { form: 'factors', factors };
}

const toFitted = (fitted: Fitted) => ({
  ...fitted,
  scorer: toScorer(fitted),
  ranker: fitted.lists && toScorer(fitted.lists),
  ranksOnly: !!fitted.ranksOnly,
});

export function fromFormat1(structure: object): object {
  const { recipe, work } = structure as { recipe: { read: object }; work?: Work };
  if (!work) return { recipe };
  const { kind, own, data, joined, fitted, analysis, ...rest } = work;
  return {
    recipe: { ...recipe, workspace: kind, read: { ...recipe.read, as: kind } },
    rows: { own, data, joined },
    work: analysis ?? (fitted ? { ...rest, fitted: toFitted(fitted) } : rest),
  };
}

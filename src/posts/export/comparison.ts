import type { ExportTable } from '../../io/export/csv.ts';
import type { ComparedPosts } from '../compare.ts';
import type { Study } from '../study.ts';
import { estimateCells, moodColumns } from './tables.ts';

/** A row for each group. */
export function comparisonTable(study: Study, groups: ComparedPosts[]): ExportTable {
  const { classes } = study.labels;
  const shareColumns = classes.flatMap(({ label }) => ['', '_low', '_high'].map((end) => `share_${label}${end}`));
  return {
    header: ['value', 'posts', ...moodColumns(study), ...shareColumns, 'words'],
    rows: groups.map(({ value, count, moods, shares, words }) => [
      value,
      count,
      ...moods,
      ...(shares.length > 0 ? shares.flatMap(estimateCells) : shareColumns.map(() => '')),
      words.join(', '),
    ]),
  };
}

/** A row for each group and each topic that it has. */
export function topicComparisonTable(groups: ComparedPosts[]): ExportTable {
  return {
    header: ['value', 'group', 'topic', 'posts', 'share', 'share_low', 'share_high'],
    rows: groups.flatMap(({ value, topics }) =>
      topics.map((topic) => [value, topic.group, topic.name, topic.count, ...estimateCells(topic)]),
    ),
  };
}

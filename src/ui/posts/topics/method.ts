import { formatCount, percent, plural } from '../../../core/text.ts';
import type { PostsFindings } from '../../../jobs/posts/results.ts';
import { describeEdit } from '../../../posts/topics/edit.ts';

/** How the topics were found, for the page and a report's methods. */
export function describeTopics(found: PostsFindings): string[] {
  const { posts, topics, withoutTopic = 0, sampled, vectorWidth, topicEdits, settings } = found;
  const { resolution, rounds, topics: wanted } = settings;
  const [likeness, joining, model] = vectorWidth
    ? [`the file's embeddings of ${formatCount(vectorWidth)} numbers`, 'by their centres', 'spherical k-means']
    : ['weighted word stems', 'by the information bottleneck (Slonim and Tishby, 1999)', 'a mixture of multinomials'];
  return [
    `For topics, repeats and reposts counted as one message, and each was linked to its 20 nearest by the cosine of ${likeness}.`,
    `The Louvain communities (Blondel and others, 2008) of those links ${wanted ? `were joined ${joining} until there were ${wanted}, and` : `at resolution ${resolution}`} were refined by ${model}.`,
    sampled && `A random ${formatCount(sampled)} of the messages formed the topics, and then every message was placed.`,
    topicEdits && `They were then edited. ${topicEdits.map(describeEdit).join('. ')}.`,
    `That gave ${plural(topics, 'topic')}, named by their most distinctive phrases, and left ${percent(withoutTopic / posts)} of the posts with no clear topic.`,
    `A topic's typical posts lead its eigenvector centrality${rounds > 0 ? `, with links weighted by ${plural(rounds, 'round')} of an ant colony` : ''}.`,
  ].filter((sentence) => typeof sentence === 'string');
}

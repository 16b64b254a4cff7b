import { defineFormat } from '../format.ts';
import type { GraphBuilder, GraphParser } from './builder.ts';
import { byLine } from './lines.ts';

const FIELD = /'([^']*)': (?:np\.\w+\()?('[^']*'|[^,})]*)/g;

/** NetworkX's own edge list, whose lines look like `a b {'weight': 3}`. */
function parser(graph: GraphBuilder): GraphParser {
  graph.saysDirection = false;
  return byLine(
    (text, line) => {
      if (text[0] === '#') return;
      const brace = text.includes('{') ? text.indexOf('{') : text.length;
      const [source, target, surplus] = text
        .slice(0, brace)
        .trim()
        .split(text.includes('\t') ? '\t' : ' ');
      if (surplus) return graph.reject(line, 'a name has a space, so the two ends cannot be told apart', text);
      const fields = new Map(Array.from(text.slice(brace).matchAll(FIELD), ([, name, value]) => [name!, value!]));
      graph.link({ line, source, target, fields, directed: true });
    },
    () => {},
  );
}

export const networkx = defineFormat({
  name: 'NetworkX edge list',
  mark: /^(#.*\n)*[^\s,;{]+[ \t][^\n,;{]+[ \t]\{('.*)?\}\n/,
  parser,
});

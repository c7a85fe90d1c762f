// `@TREE`: a decision diagram already, with a line for each node.
import { quoted } from '../../../quoted.ts';
import { type Diagram, DiagramBuilder, type Offset, STAYS } from './diagram.ts';
import { mistake, readStateCount, type Section } from './sections.ts';

const SIDES: Offset[] = [
  [0, -1],
  [-1, 0],
  [1, 0],
  [0, 1],
  [0, 0],
];
const CORNERS: Offset[] = [
  [-1, -1],
  [1, -1],
  [-1, 1],
  [1, 1],
];

export function readTree(section: Section): Diagram {
  const settings = new Map<string, number>();
  const nodes: { height: number; node: number }[] = [];
  let builder: DiagramBuilder | undefined;
  for (const line of section.lines) {
    const [, key, value] = /^num_(states|neighbors|nodes)\s*=\s*(\d+)/.exec(line.text) ?? [];
    if (key && !builder) {
      if (key === 'neighbors' && value !== '4' && value !== '8')
        throw mistake(line, 'num_neighbors must be 4 or 8.');
      settings.set(key, key === 'states' ? readStateCount(line, value) : Number(value));
      continue;
    }
    if (settings.size < 3) throw mistake(line, 'num_states, num_neighbors and num_nodes must come first.');
    const states = settings.get('states') as number;
    const cells = settings.get('neighbors') === 4 ? SIDES : [...CORNERS, ...SIDES];
    builder ??= new DiagramBuilder(states, cells);
    const words = line.text.split('#')[0].trim().split(/\s+/);
    if (words.length !== states + 1 || !words.every((word) => /^\d+$/.test(word)))
      throw mistake(line, `A node is its depth and ${states} numbers, not ${quoted(line.text)}.`);
    const [height, ...children] = words.map(Number);
    if (height < 1 || height > cells.length) throw mistake(line, `A depth is from 1 to ${cells.length}.`);
    const branches = children.map((child, state) => {
      if (height === 1 && child < states) return child === state ? STAYS : child;
      if (height === 1) throw mistake(line, `There is no state ${child}.`);
      if (nodes[child]?.height === height - 1) return nodes[child].node;
      throw mistake(line, `${child} is not an earlier node of depth ${height - 1}.`);
    });
    nodes.push({ height, node: builder.node(cells.length - height, branches) });
  }
  const [root, end] = [nodes.at(-1), section.lines.at(-1) ?? section];
  if (!builder || nodes.length !== settings.get('nodes'))
    throw mistake(end, `The tree has ${nodes.length} nodes, which is not its num_nodes.`);
  if (root?.height !== (settings.get('neighbors') as number) + 1)
    throw mistake(end, 'The last node must be the root.');
  return builder.finish(root.node);
}

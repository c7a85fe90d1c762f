import { printable, quoted } from '../../../quoted.ts';
import { grouped, Refusal } from '../../../refusal.ts';
import { isRuleTitle, LONGEST_RULE_FILE, RULE_FILE_START, type Rule, ruleTitle } from '../../rule-facts.ts';
import { ruleNamed } from '../../rule-names.ts';
import { LONGEST_SPELLING } from '../../table-spelling.ts';
import type { Family } from '../family.ts';
import { BUILT_IN } from './built-in.ts';
import { type Diagram, nextState } from './diagram.ts';
import { DiagramCircuit } from './diagram-circuit.ts';
import { defaultColour, onGround, readColours, readNames } from './looks.ts';
import { readTable } from './read-table.ts';
import { readTree } from './read-tree.ts';
import { mistake, readStateCount, type Section, sectionsOf } from './sections.ts';

/** Its `name` is its whole text, unless it is built in. */
export interface FileRule extends Rule {
  text: string;
  about: string;
  stateNames: Map<number, string>;
  colours: (string | undefined)[];
}

const LONGEST_ABOUT = 240;

/** A diagram can be large, so it lasts only as long as something uses it. */
const diagrams = new WeakMap<FileRule, WeakRef<Diagram>>();

/**
 * Golly's rule files, given as their text. Reading one only skims it, so that this is cheap on any thread. Its
 * transitions are checked and expanded for its circuit.
 */
export const RULE_FILE: Family<FileRule> = {
  name: 'rule-file',
  planes: 'generations',
  algorithms: ['chunks', 'hashlife'],
  read(text) {
    const named = text.length <= LONGEST_SPELLING && ruleNamed(text);
    const builtIn = named ? BUILT_IN.get(named) : undefined;
    if (named && builtIn) return { ...skim(builtIn()), name: named };
    return RULE_FILE_START.test(text) ? skim(text) : null;
  },
  circuit: (rule) => new DiagramCircuit(rule, diagramOf(rule)),
  fates(rule) {
    const diagram = diagramOf(rule);
    return (stateAt) => {
      const [own, next] = [stateAt(0, 0), nextState(diagram, stateAt)];
      const [from, to] = [own, next].map((state) => (state ? this.stateName(rule, state) : 'Empty'));
      return {
        lives: own > 0,
        willLive: next > 0,
        explain: () => (own === next ? `${from}: stays` : `${from} → ${to}`),
      };
    };
  },
  describe: ({ about, states }) => [
    about ||
      `A cell has one of ${states} states. A table says what it becomes, by its own state and its neighbours'.`,
  ],
  stateName: ({ stateNames }, state) => stateNames.get(state) || `State ${state}`,
  stateColour: ({ colours }, state, look) =>
    colours[state] ? onGround(colours[state], colours[0], look) : defaultColour(state, look),
  describeLoss: (keptStates) =>
    keptStates
      ? `Cells of state ${keptStates} and above are removed.`
      : 'Only the cells of state 1 stay alive.',
};

function skim(given: string): FileRule {
  if (given.length > LONGEST_RULE_FILE)
    throw new Refusal(
      'too-large',
      `The rule file is too large: the limit is ${grouped(LONGEST_RULE_FILE)} characters.`,
    );
  const lines = given.trim().split(/\r*\n|[\r\u2028\u2029]/);
  const [heading, title = ''] = lines[0].split(/\s+/, 2);
  if (heading !== '@RULE' || !isRuleTitle(title))
    throw new Refusal(
      'bad-rule',
      'A rule file starts with "@RULE" and a name of letters, digits and hyphens.',
    );
  lines[0] = `@RULE ${title}`;
  const text = `${lines
    .map((line) =>
      printable(line)
        .replace(/[\p{Cf}\p{Cs}]/gu, '')
        .trimEnd(),
    )
    .join('\n')}\n`;
  const sections = sectionsOf(text);
  const linesOf = (name: string): Section['lines'] =>
    sections.find((each) => each.name === name)?.lines ?? [];
  const states = naming(text, () => {
    const section = transitionsOf(sections);
    const line = section.lines.findLast(({ text }) => /^(n_states\s*:|num_states\s*=)/i.test(text));
    if (!line) throw mistake(section, `The number of states is missing below @${section.name}.`);
    return readStateCount(line, line.text.split(/[:=]/)[1]);
  });
  const about = linesOf('RULE')
    .slice(0, 20)
    .map((line) => line.text)
    .join(' ');
  return {
    name: text,
    family: RULE_FILE.name,
    states,
    range: 1,
    background: 'dead',
    text,
    about: about.length > LONGEST_ABOUT ? about.slice(0, about.lastIndexOf('. ', LONGEST_ABOUT) + 1) : about,
    stateNames: readNames(linesOf('NAMES')),
    colours: readColours(linesOf('COLORS'), states),
  };
}

/** As in Golly, the first of the two counts. */
function transitionsOf(sections: Section[]): Section {
  const section = sections.find(({ name }) => name === 'TABLE' || name === 'TREE');
  if (!section) throw new Refusal('bad-rule', 'It has no @TABLE or @TREE.');
  return section;
}

function diagramOf(rule: FileRule): Diagram {
  const diagram =
    diagrams.get(rule)?.deref() ??
    naming(rule.text, () => {
      const section = transitionsOf(sectionsOf(rule.text));
      const read = section.name === 'TABLE' ? readTable(section) : readTree(section);
      if (nextState(read, () => 0) !== 0) throw mistake(section, 'Empty space must stay empty.');
      return read;
    });
  diagrams.set(rule, new WeakRef(diagram));
  return diagram;
}

function naming<Result>(text: string, read: () => Result): Result {
  try {
    return read();
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    throw new Refusal(
      error.code,
      `The rule file ${quoted(ruleTitle(text))} cannot be used. ${error.message}`,
    );
  }
}

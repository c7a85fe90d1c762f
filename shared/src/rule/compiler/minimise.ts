// Finds a small circuit for a function that is given by up to 128 cases.
//
// The circuit is a decision list: "if these signals hold, then 1; else if those hold, then 0; ...". Each term is
// grown greedily around one undecided case until it covers cases of only one outcome. Many lists are drawn, with
// chance in every choice, and the one with the fewest gates stands. The chance is seeded, so the result is fixed.
import { FALSE, not, TRUE, type Wire } from './logic.ts';
import type { Netlist } from './netlist.ts';

export interface Problem {
  netlist: Netlist;
  /** What the circuit may be made of. They must tell apart any two cases whose outcomes differ. */
  signals: Wire[];
  /** Wires that are there anyway. */
  free: Wire[];
  /** Bit i is input i. Any other input that can occur must give the same signals as one of these. */
  cases: number[];
  outcome(inputs: number): number;
}

/** A set of cases is four words. */
const WORDS = 4;

/** The search ends after this many choices for each signal, which keeps a rule's compiling to milliseconds. */
const CHOICES_PER_SIGNAL = 4;
const SEEDS_PER_TERM = 3;

/** Twice the index of a signal, plus 1 if it is inverted. */
type Literal = number;

interface Term {
  literals: Literal[];
  outcome: number;
}

interface DecisionList {
  /** The list's outcome is inverted where this holds; -1 for none. */
  toggle: Literal;
  terms: Term[];
  otherwise: number;
  gates: number;
}

export function minimise(problem: Problem): Wire {
  const { netlist, signals } = problem;
  const { toggle, terms, otherwise } = new Search(problem).run();
  const wireOf = (literal: Literal): Wire => signals[literal >> 1] ^ (literal & 1);
  const list = terms.reduceRight(
    (rest, { literals, outcome }) => {
      const term = netlist.all(...literals.map(wireOf));
      return outcome === 1 ? netlist.or(term, rest) : netlist.and(not(term), rest);
    },
    otherwise === 1 ? TRUE : FALSE,
  );
  return toggle < 0 ? list : netlist.xor(list, wireOf(toggle));
}

class Search {
  /** For each literal, the cases in which it holds. */
  private readonly holds: Int32Array;
  /** The cases of outcome 0, then those of outcome 1. */
  private readonly outcomes = new Int32Array(2 * WORDS);
  private readonly gatesOf: number[][];
  /** For each gate, the signals that need it. */
  private readonly users: number[][];
  private readonly isBuilt: Uint8Array;
  /** For each signal, the gates that the list under way still lacks for it. */
  private readonly costs: Int32Array;
  private choices = 0;
  private state = 1;

  constructor({ netlist, signals, free, cases, outcome }: Problem) {
    this.holds = new Int32Array(2 * signals.length * WORDS);
    for (let word = 0; word < WORDS; word++) {
      const some = cases.slice(32 * word, 32 * word + 32);
      const values = netlist.evaluate(some);
      signals.forEach((wire, at) => {
        this.holds[(2 * at + (wire & 1)) * WORDS + word] = values[wire >> 1];
        this.holds[(2 * at + (~wire & 1)) * WORDS + word] = ~values[wire >> 1];
      });
      some.forEach((inputs, place) => {
        this.outcomes[outcome(inputs) * WORDS + word] |= 1 << place;
      });
    }
    const given = new Set(netlist.gatesFor(...free));
    this.gatesOf = signals.map((wire) => netlist.gatesFor(wire).filter((gate) => !given.has(gate)));
    this.users = Array.from({ length: netlist.nodes }, () => []);
    this.gatesOf.forEach((gates, signal) => {
      for (const gate of gates) this.users[gate].push(signal);
    });
    this.isBuilt = new Uint8Array(netlist.nodes);
    this.costs = new Int32Array(signals.length);
  }

  run(): DecisionList {
    const nearest = this.nearestLiteral();
    let best = this.draw(nearest, 0, Number.POSITIVE_INFINITY) as DecisionList;
    for (
      let round = 1;
      this.choices < CHOICES_PER_SIGNAL * this.costs.length && best.terms.length > 0;
      round++
    ) {
      best = this.draw(round % 4 === 0 ? nearest : -1, round, best.gates) ?? best;
    }
    return best;
  }

  /** The literal that agrees with the outcome in most cases, and of those the cheapest. */
  private nearestLiteral(): Literal {
    const { holds, outcomes, gatesOf } = this;
    const merits = Array.from({ length: 2 * gatesOf.length }, (_, literal) => {
      const agreeing =
        common(outcomes, WORDS, holds, literal * WORDS) - common(outcomes, 0, holds, literal * WORDS);
      return agreeing - gatesOf[literal >> 1].length / 1000;
    });
    return merits.indexOf(Math.max(...merits));
  }

  /** Null as soon as it has `mostGates`. */
  private draw(toggle: Literal, round: number, mostGates: number): DecisionList | null {
    const { holds, costs } = this;
    this.choices++;
    this.isBuilt.fill(0);
    for (let signal = 0; signal < costs.length; signal++) costs[signal] = this.gatesOf[signal].length;
    const open = this.outcomes.slice();
    const terms: Term[] = [];
    let gates = toggle < 0 ? -1 : this.build(toggle);
    for (let word = 0; toggle >= 0 && word < WORDS; word++) {
      const swapped = (open[word] | open[WORDS + word]) & holds[toggle * WORDS + word];
      open[word] ^= swapped;
      open[WORDS + word] ^= swapped;
    }
    // How much a new signal's gates count, given that later terms may use them too.
    const thrift = round === 0 ? 0.5 : 0.1 + this.random();
    for (;;) {
      const left = [common(open, 0, open, 0), common(open, WORDS, open, WORDS)];
      if (left[0] === 0 || left[1] === 0) return { toggle, terms, otherwise: Number(left[1] > 0), gates };
      let [term, bestMerit] = [terms[0], -1];
      for (let seed = 0; seed < SEEDS_PER_TERM; seed++) {
        const outcome = seed === 0 ? Number(left[1] < left[0]) : Number(this.random() < 0.5);
        const { literals, covered } = this.grow(open, outcome, thrift);
        const cost = literals.reduce((sum, literal) => sum + 1 + thrift * costs[literal >> 1], 0);
        const share = covered / left[outcome];
        const merit = (share === 1 ? 2 : share) / cost;
        if (merit > bestMerit) [term, bestMerit] = [{ literals, outcome }, merit];
      }
      terms.push(term);
      for (const literal of term.literals) gates += 1 + this.build(literal);
      if (gates >= mostGates) return null;
      for (let word = 0; word < WORDS; word++) {
        open[term.outcome * WORDS + word] &= ~this.wordOf(term.literals, word);
      }
    }
  }

  /** Literals that hold for a random open case of this outcome, and together for no open case of the other. */
  private grow(open: Int32Array, outcome: number, thrift: number): { literals: Literal[]; covered: number } {
    const { holds } = this;
    const own = outcome * WORDS;
    const other = WORDS - own;
    const within = open.slice();
    let seed = Math.floor(this.random() * 128);
    while (((open[own + (seed >> 5)] >> seed) & 1) === 0) seed = (seed + 37) & 127;
    let literals: Literal[] = [];
    while (common(within, other, within, other) > 0) {
      const literal = this.bestLiteral(within, own, seed, thrift);
      literals.push(literal);
      for (let word = 0; word < 2 * WORDS; word++) within[word] &= holds[literal * WORDS + (word % WORDS)];
    }
    // A later literal can make an earlier one needless.
    for (const literal of literals.slice(0, -1)) {
      const rest = literals.filter((each) => each !== literal);
      let strays = 0;
      for (let word = 0; word < WORDS; word++) strays |= this.wordOf(rest, word) & open[other + word];
      if (strays === 0) literals = rest;
    }
    for (let word = 0; word < WORDS; word++) within[word] = this.wordOf(literals, word);
    return { literals, covered: common(within, 0, open, own) };
  }

  private bestLiteral(within: Int32Array, own: number, seed: number, thrift: number): Literal {
    const { holds, costs } = this;
    const other = WORDS - own;
    const strays = common(within, other, within, other);
    let best = -1;
    let bestMerit = 0;
    for (let signal = 0; signal < costs.length; signal++) {
      const literal = 2 * signal + (~(holds[2 * signal * WORDS + (seed >> 5)] >> seed) & 1);
      const straysLeft = common(within, other, holds, literal * WORDS);
      if (straysLeft === strays) continue;
      const kept = common(within, own, holds, literal * WORDS);
      const gain = kept * (LOGARITHMS[strays] - LOGARITHMS[straysLeft]);
      // Chance can at most double it.
      if (2 * gain < 3 * bestMerit) continue;
      const merit = (gain * (1 + this.random())) / (3 + thrift * costs[signal]);
      if (merit > bestMerit) {
        best = literal;
        bestMerit = merit;
      }
    }
    this.choices++;
    if (best < 0) throw new Error('The signals do not tell two cases apart.');
    return best;
  }

  private wordOf(literals: Literal[], word: number): number {
    let cases = -1;
    for (let at = 0; at < literals.length; at++) cases &= this.holds[literals[at] * WORDS + word];
    return cases;
  }

  /** Returns how many gates that adds. */
  private build(literal: Literal): number {
    const added = this.costs[literal >> 1];
    for (const gate of added === 0 ? [] : this.gatesOf[literal >> 1]) {
      if (this.isBuilt[gate]) continue;
      this.isBuilt[gate] = 1;
      for (const signal of this.users[gate]) this.costs[signal]--;
    }
    return added;
  }

  private random(): number {
    this.state = (Math.imul(this.state, 1664525) + 1013904223) | 0;
    return (this.state >>> 8) / 2 ** 24;
  }
}

const LOGARITHMS = Float64Array.from({ length: 32 * WORDS + 1 }, (_, count) => Math.log(count + 0.5));

/** How many cases two sets have in common. */
function common(a: Int32Array, aAt: number, b: Int32Array, bAt: number): number {
  let bytes = 0;
  for (let word = 0; word < WORDS; word++) {
    const both = a[aAt + word] & b[bAt + word];
    if (both === 0) continue;
    const pairs = (both - ((both >>> 1) & 0x55555555)) | 0;
    const nibbles = ((pairs & 0x33333333) + ((pairs >>> 2) & 0x33333333)) | 0;
    bytes = (bytes + ((nibbles + (nibbles >>> 4)) & 0x0f0f0f0f)) | 0;
  }
  return Math.imul(bytes, 0x01010101) >>> 24;
}

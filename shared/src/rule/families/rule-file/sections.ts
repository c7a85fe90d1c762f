// A rule file is made of sections, each below a line such as `@TABLE`.
import { Refusal } from '../../../refusal.ts';

export interface Line {
  /** Without outer spaces. */
  text: string;
  number: number;
}

export interface Section {
  name: string;
  /** Of its heading. */
  number: number;
  /** Without blank lines and those that start with `#`. */
  lines: Line[];
}

export function sectionsOf(file: string): Section[] {
  const sections: Section[] = [];
  for (const [at, line] of file.split('\n').entries()) {
    const text = line.trim();
    const name = /^@([A-Z]+)/.exec(text)?.[1];
    if (name) sections.push({ name, number: at + 1, lines: [] });
    else if (text !== '' && text[0] !== '#') sections.at(-1)?.lines.push({ text, number: at + 1 });
  }
  return sections;
}

export function mistake({ number }: { number: number }, message: string): Refusal {
  return new Refusal('bad-rule', `Line ${number}: ${message}`);
}

export function readStateCount(line: Line, text: string): number {
  const states = Number.parseInt(text, 10);
  if (!(states >= 2 && states <= 256)) throw mistake(line, 'The number of states must be from 2 to 256.');
  return states;
}

// One run of the built library in a fresh process, so that its warm-up counts and its memory is its own.
// Usage: engine-run.js LIBRARY FILE GENERATIONS [RULE [COLOURS [ALGORITHM [THREADS]]]]. Prints the figures as JSON.
import { existsSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { pathToFileURL } from 'node:url';

function timed(work) {
  const cpuBefore = process.cpuUsage();
  const before = performance.now();
  const result = work();
  const { user, system } = process.cpuUsage(cpuBefore);
  return [result, { wallMs: performance.now() - before, cpuMs: (user + system) / 1000 }];
}

const [library, file, generations, rule, colourCount, algorithm, threads] = process.argv.slice(2);
const { Life, parsePattern } = await import(pathToFileURL(library));
const idleBytes = process.memoryUsage.rss();
const colours = Number(colourCount) > 0;
const beside = (name) => join(dirname(file), `${name}.rule`);
const ruleFile = (name) => (existsSync(beside(name)) ? readFileSync(beside(name), 'utf8') : undefined);
const options = { rule: rule || undefined, colours, algorithm, threads: Number(threads) || undefined };
const [life, load] = timed(() => Life.from(parsePattern(readFileSync(file), { ruleFile }), options));
if (colours) {
  let random = 1;
  life.visit((x, y) => {
    random = (Math.imul(random, 1664525) + 1013904223) | 0;
    life.paint(x, y, (random >>> 16) % Number(colourCount));
  });
  life.step(0);
}
const [, run] = timed(() => life.step(Number(generations)));
const peakBytes = process.resourceUsage().maxRSS * 1024;
console.log(JSON.stringify({ load, run, population: life.population, idleBytes, peakBytes }));

import { build } from 'esbuild';
import { expect, test } from 'vitest';
import { launchBrowser, newVisit } from './support/browser.ts';
import { describeNeeding } from './support/describe-needing.ts';
import { PROJECT_ROOT } from './support/needs.ts';

const PROGRAM = `
  import { formatPattern, identify, Life, parsePattern } from 'colife';

  const diehard = Life.from(parsePattern('6bo$2o$bo3b3o!'));
  const goesOn = [diehard.step(129), diehard.step(1)];
  const { verdict } = diehard;
  diehard.step(-130);
  const rewound = [diehard.generation, diehard.verdict, formatPattern(diehard.toPattern(), 'rle')];

  const pentomino = Life.from(parsePattern('b2o$2o$bo!'));
  pentomino.step(1103);
  const { apgcode } = identify(parsePattern('bo$2bo$3o!'));
  globalThis.results = { goesOn, verdict, rewound, population: pentomino.population, apgcode };
`;

describeNeeding(['chromium'], 'the package, bundled for a browser', () => {
  test("steps, rewinds and gives a verdict on a page's main thread", async () => {
    const { outputFiles } = await build({
      stdin: { contents: PROGRAM, resolveDir: PROJECT_ROOT },
      bundle: true,
      platform: 'browser',
      write: false,
      logLevel: 'error',
    });
    const browser = await launchBrowser();
    try {
      const { page, errors } = await newVisit(browser);
      await page.addScriptTag({ content: outputFiles[0].text });
      expect(errors).toEqual([]);
      expect(await page.evaluate('results')).toEqual({
        goesOn: [true, false],
        verdict: { kind: 'extinct', since: 130, period: 1 },
        rewound: [0, null, expect.stringContaining('6bo$2o$bo3b3o!')],
        population: 116,
        apgcode: 'xq4_153',
      });
    } finally {
      await browser.close();
    }
  });
});

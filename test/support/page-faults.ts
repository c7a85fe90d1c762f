import axe from 'axe-core';
import type { Page } from 'playwright-core';

/** Whatever axe finds, and any bar that sticks out of the window. */
export async function faultsOf(page: Page, options: axe.RunOptions = {}): Promise<string[]> {
  if (!(await page.evaluate('"axe" in window'))) await page.evaluate(axe.source);
  return page.evaluate(async (options) => {
    await Promise.all(document.getAnimations().map(({ finished }) => finished.catch(() => {})));
    const { violations } = await (window as unknown as { axe: typeof axe }).axe.run({
      resultTypes: ['violations'],
      preload: false,
      ...options,
    });
    const outside = [...document.querySelectorAll('.bar, dialog, .room-card')].filter((element) => {
      const { left, right } = element.getBoundingClientRect();
      return left < 0 || right > innerWidth;
    });
    return [
      ...violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${id}: ${html}`)),
      ...outside.map(({ className }) => `outside the window: ${className}`),
    ];
  }, options);
}

/** The same, and then in the other theme, which changes only colours. */
export async function faultsInBothThemes(page: Page): Promise<string[]> {
  const isDark = await page.evaluate(() => matchMedia('(prefers-color-scheme: dark)').matches);
  const faults = await faultsOf(page);
  await page.emulateMedia({ colorScheme: isDark ? 'light' : 'dark' });
  faults.push(...(await faultsOf(page, { runOnly: ['color-contrast', 'link-in-text-block'] })));
  await page.emulateMedia({ colorScheme: isDark ? 'dark' : 'light' });
  return faults;
}

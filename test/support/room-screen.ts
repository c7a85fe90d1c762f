// A room's page as a person meets it: by its pixels, the mouse and the keys.
import type { Browser, BrowserContextOptions, Locator, Page } from 'playwright-core';
import { newVisit, type Visit } from './browser.ts';
import { type Cell, sortCells } from './plain-life.ts';

/** The dark theme's colours. */
export const COLOURS = { cell: '#f1ede2', ground: '#10141b', mark: '#3ddc84', seam: '#71809a' };

export interface Place {
  x: number;
  y: number;
  zoom: number;
}

export interface ScreenOptions extends BrowserContextOptions {
  name?: string;
  /** A first visit, with the welcome and few controls. Anyone else has a name, and has chosen More controls. */
  newcomer?: boolean;
  hostKey?: string;
  /** The cell in the middle of the screen, and CSS pixels a cell. Without it, the page chooses. */
  place?: Place;
  /** Runs before the room is opened. */
  prepare?(page: Page): Promise<unknown>;
}

export interface PixelBox {
  left: number;
  top: number;
  width: number;
  height: number;
  count: number;
}

let visitors = 0;

function fragmentOf({ x, y, zoom }: Place): string {
  return `x=${x}&y=${y}&zoom=${zoom}`;
}

export class RoomScreen implements Visit {
  readonly page: Page;
  readonly errors: string[];

  private constructor(
    { page, errors }: Visit,
    private place: Place,
  ) {
    this.page = page;
    this.errors = errors;
  }

  static async open(browser: Browser, link: string, options: ScreenOptions = {}): Promise<RoomScreen> {
    const { newcomer, name = `Visitor ${++visitors}`, hostKey, place, prepare, ...contextOptions } = options;
    const localStorage = newcomer
      ? []
      : [
          { name: 'colife.name', value: name },
          { name: 'colife.choice.showsAll', value: 'true' },
        ];
    const storageState = { cookies: [], origins: [{ origin: new URL(link).origin, localStorage }] };
    const visit = await newVisit(browser, { storageState, ...contextOptions });
    // Functions that tsx has compiled call this helper, also when they are sent to the page.
    await visit.page.addInitScript('globalThis.__name = (named) => named');
    await prepare?.(visit.page);
    await visit.page.goto(
      hostKey ? `${link}#host=${hostKey}` : link + (place ? `#${fragmentOf(place)}` : ''),
    );
    await visit.page.locator('canvas.universe').waitFor();
    const screen = new RoomScreen(visit, place ?? { x: 0, y: 0, zoom: 16 });
    if (place && hostKey) await screen.goTo(place);
    await screen.drawn();
    return screen;
  }

  close(): Promise<void> {
    return this.page.context().close();
  }

  /** Moves the camera as a link does. The methods that take cells rely on it standing there. */
  async goTo(place: Place): Promise<void> {
    this.place = place;
    await this.page.evaluate((fragment) => {
      history.replaceState(null, '', location.pathname + location.search);
      location.hash = fragment;
      return new Promise((resolve) => addEventListener('hashchange', () => resolve(null), { once: true }));
    }, fragmentOf(place));
    await this.drawn();
  }

  /** Resolves after the next frame has been drawn. */
  async drawn(): Promise<void> {
    await this.page.evaluate(() => new Promise((done) => requestAnimationFrame(() => setTimeout(done))));
  }

  button(name: string | RegExp): Locator {
    return this.page.getByRole('button', { name, exact: true });
  }

  /** The button that shows the scale, while that is such as 1:8. */
  scale(scale: string): Locator {
    return this.button(new RegExp(`Scale ${scale.replace('^', '\\^')}$`));
  }

  field(label: string): Locator {
    return this.page.getByLabel(label, { exact: true });
  }

  text(text: string | RegExp): Locator {
    return this.page.getByText(text).first();
  }

  async press(...keys: string[]): Promise<void> {
    for (const key of keys) await this.page.keyboard.press(key);
  }

  /** A figure from the time bar or the info panel. */
  figure(label: string): Promise<string> {
    return this.page.locator(`dt:text-is("${label}") + dd`).first().innerText();
  }

  /** Types into a field and presses Enter. */
  async enter(label: string, text: string | number): Promise<void> {
    await this.field(label).fill(String(text));
    await this.field(label).press('Enter');
    await this.page.evaluate(() => (document.activeElement as HTMLElement).blur());
  }

  /** The colour in which this person's strokes and cursor show. */
  async ownColour(): Promise<string> {
    const avatar = this.button(/\(you\)$/).locator('.avatar');
    const channels = (await avatar.evaluate(({ style }) => style.backgroundColor)).match(/\d+/g) ?? [];
    return `#${Buffer.from(channels.map(Number)).toString('hex')}`;
  }

  /** The middle of a cell, in CSS pixels. */
  pointOf([x, y]: Cell): [x: number, y: number] {
    const { width, height } = this.page.viewportSize() ?? { width: 0, height: 0 };
    const { place } = this;
    return [width / 2 + (x - place.x) * place.zoom, height / 2 + (y - place.y) * place.zoom];
  }

  hover(cell: Cell): Promise<void> {
    return this.page.mouse.move(...this.pointOf(cell));
  }

  /** Presses on the first cell and jumps through the rest, leaving the button down. */
  async hold(first: Cell, ...rest: Cell[]): Promise<void> {
    await this.hover(first);
    await this.page.mouse.down();
    for (const cell of rest) await this.hover(cell);
  }

  async drag(first: Cell, ...rest: Cell[]): Promise<void> {
    await this.hold(first, ...rest);
    await this.page.mouse.up();
  }

  /** Of the cells from `from` to `to`, those whose middle pixel has a colour, row by row. */
  async cells(from: Cell, to: Cell, colour: string = COLOURS.cell): Promise<Cell[]> {
    const all: Cell[] = [];
    for (let y = from[1]; y <= to[1]; y++) for (let x = from[0]; x <= to[0]; x++) all.push([x, y]);
    const colours = await this.coloursAt(all.map((cell) => this.pointOf(cell)));
    return sortCells(all.filter((_, index) => colours[index] === colour));
  }

  coloursAt(points: [x: number, y: number][]): Promise<string[]> {
    return this.page.locator('canvas.universe').evaluate((canvas: HTMLCanvasElement, wanted) => {
      const { data } = (canvas.getContext('2d') as CanvasRenderingContext2D).getImageData(
        0,
        0,
        canvas.width,
        canvas.height,
      );
      return wanted.map((point) => {
        const [x, y] = point.map((length) => Math.floor(length * devicePixelRatio));
        const at = 4 * (y * canvas.width + x);
        return `#${[...data.subarray(at, at + 3)].map((byte) => byte.toString(16).padStart(2, '0')).join('')}`;
      });
    }, points);
  }

  /** The box around every pixel of a colour, in device pixels; null if there is none. */
  async extent(colour: string = COLOURS.cell): Promise<PixelBox | null> {
    return (await this.patches(colour, Number.MAX_SAFE_INTEGER))[0] ?? null;
  }

  /** The pixels of a colour, in groups that lie more than `gap` apart. */
  patches(colour: string, gap: number): Promise<PixelBox[]> {
    return this.page.locator('canvas.universe').evaluate(
      (canvas: HTMLCanvasElement, [hex, reach]) => {
        const { width, height } = canvas;
        const { data } = (canvas.getContext('2d') as CanvasRenderingContext2D).getImageData(
          0,
          0,
          width,
          height,
        );
        const [red, green, blue] = [1, 3, 5].map((at) => Number.parseInt(hex.slice(at, at + 2), 16));
        const boxes: PixelBox[] = [];
        for (let at = 0; at < width * height; at++) {
          if (data[4 * at] !== red || data[4 * at + 1] !== green || data[4 * at + 2] !== blue) continue;
          const [x, y] = [at % width, Math.floor(at / width)];
          const box = boxes.find(
            (each) =>
              x >= each.left - reach &&
              x - each.left - each.width < reach &&
              y - each.top - each.height < reach,
          );
          if (!box) {
            boxes.push({ left: x, top: y, width: 1, height: 1, count: 1 });
            continue;
          }
          box.width = Math.max(box.left + box.width, x + 1) - Math.min(box.left, x);
          box.left = Math.min(box.left, x);
          box.height = y + 1 - box.top;
          box.count++;
        }
        return boxes;
      },
      [colour, gap] as const,
    );
  }

  /** Equal for two canvases exactly when their pixels are. */
  picture(): Promise<string> {
    return this.page.locator('canvas.universe').evaluate((canvas: HTMLCanvasElement) => canvas.toDataURL());
  }

  /** Drops a file on the page, as from a file manager. */
  async drop(name: string, bytes: Uint8Array | string): Promise<void> {
    await this.page.evaluate(
      ([fileName, base64]) => {
        const content = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        const dataTransfer = new DataTransfer();
        dataTransfer.items.add(new File([content], fileName));
        document.body.dispatchEvent(new DragEvent('drop', { dataTransfer, bubbles: true, cancelable: true }));
      },
      [name, Buffer.from(bytes).toString('base64')],
    );
  }

  /** Puts text on the system clipboard and presses Ctrl+V. */
  async paste(text: string): Promise<void> {
    await this.page.context().grantPermissions(['clipboard-read', 'clipboard-write']);
    await this.page.evaluate((copied) => navigator.clipboard.writeText(copied), text);
    await this.press('Control+v');
  }
}

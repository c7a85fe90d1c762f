import { rmSync } from 'node:fs';
import type { Browser } from 'playwright-core';
import { afterAll, afterEach, beforeAll, expect } from 'vitest';
import { joinRoom } from '../../client/src/connection/join-room.ts';
import type { JoinOptions, RoomConnection } from '../../client/src/connection/room-connection.ts';
import type { Summary } from '../../shared/src/cells/summary.ts';
import { launchBrowser, newVisit, type Visit } from './browser.ts';
import {
  type CreatedRoom,
  createRoom,
  type ServerProcess,
  scratchFolder,
  startServerProcess,
} from './colife-process.ts';
import { type Cell, sortCells } from './plain-life.ts';
import { RoomScreen, type ScreenOptions } from './room-screen.ts';

export const GLIDER = 'bo$2bo$3o!';
export const GLIDER_CELLS: Cell[] = [
  [1, 0],
  [2, 1],
  [0, 2],
  [1, 2],
  [2, 2],
];
/** Close enough to draw, with the origin in the middle of the screen. */
export const AT_ORIGIN = { place: { x: 0, y: 0, zoom: 16 } };

export function moved(cells: Cell[], dx: number, dy: number): Cell[] {
  return cells.map(([x, y]) => [x + dx, y + dy]);
}

export function life106(cells: Cell[]): string {
  return `#Life 1.06\n${cells.map((cell) => cell.join(' ')).join('\n')}\n`;
}

export function cellsOfLife106(text: string): Cell[] {
  return sortCells([...text.matchAll(/^(-?\d+) (-?\d+)$/gm)].map(([, x, y]) => [Number(x), Number(y)]));
}

/** A room, with what the server says of it over HTTP. */
export interface TestRoom extends CreatedRoom {
  summary(): Promise<Summary & { name: string; running: boolean }>;
  cells(): Promise<Cell[]>;
}

/** One server and one browser for a suite. A test fails if any of its pages logged an error. */
export class BrowserSuite {
  server!: ServerProcess;
  browser!: Browser;
  private visits: Visit[] = [];
  private bots: RoomConnection[] = [];
  private expected: RegExp | null = null;
  private readonly serverFlags: string[];

  constructor({
    serverFlags = [],
    browserFlags = [],
    demo = false,
  }: { serverFlags?: string[]; browserFlags?: string[]; demo?: boolean } = {}) {
    this.serverFlags = demo ? serverFlags : ['--no-demo', ...serverFlags];
    beforeAll(async () => {
      [this.server, this.browser] = await Promise.all([
        startServerProcess({ flags: this.serverFlags, data: scratchFolder() }),
        launchBrowser(browserFlags),
      ]);
    });
    afterEach(() => this.endTest());
    afterAll(async () => {
      await Promise.all([this.browser?.close(), this.server?.stop()]);
      if (this.server) rmSync(this.server.data, { recursive: true, force: true });
    });
  }

  async restartServer(meanwhile?: () => Promise<void>): Promise<void> {
    const { data, port } = this.server;
    await this.server.stop();
    try {
      await meanwhile?.();
    } finally {
      this.server = await startServerProcess({ flags: this.serverFlags, data, port });
    }
  }

  /** For this test: Chromium itself logs every failed request, also one that the page handles. */
  expectErrors(pattern: RegExp): void {
    this.expected = pattern;
  }

  async room(body: object | Uint8Array = {}): Promise<TestRoom> {
    return this.describe(await createRoom(this.server.url, body));
  }

  describe(room: CreatedRoom): TestRoom {
    const get = (path: string): Promise<Response> => fetch(`${this.server.url}/api/rooms/${room.id}${path}`);
    const summary = async (): ReturnType<TestRoom['summary']> => (await get('')).json();
    return {
      ...room,
      summary,
      async cells() {
        // Files count from the middle of a finite side.
        const [dx, dy] = (await summary()).size.map((side) => (side < 2 ** 32 ? Math.floor(side / 2) : 0));
        return moved(cellsOfLife106(await (await get('/pattern.lif')).text()), dx, dy);
      },
    };
  }

  async open(link: string, options: ScreenOptions = {}): Promise<RoomScreen> {
    const screen = await RoomScreen.open(this.browser, link, options);
    this.visits.push(screen);
    return screen;
  }

  /** A page that is not a room's. */
  async visit(path: string, options: ScreenOptions = {}): Promise<Visit['page']> {
    const visit = await newVisit(this.browser, options);
    this.visits.push(visit);
    await visit.page.goto(this.server.url + path);
    return visit.page;
  }

  /** Someone without a browser. */
  async bot(link: string, options: JoinOptions = {}): Promise<RoomConnection> {
    const bot = await joinRoom(link, options);
    this.bots.push(bot);
    return bot;
  }

  private async endTest(): Promise<void> {
    const { visits, bots, expected } = this;
    [this.visits, this.bots, this.expected] = [[], [], null];
    const errors = visits.flatMap((visit) => visit.errors).filter((error) => !expected?.test(error));
    for (const bot of bots) bot.leave();
    await Promise.all(visits.map(({ page }) => page.context().close()));
    expect(errors).toEqual([]);
  }
}

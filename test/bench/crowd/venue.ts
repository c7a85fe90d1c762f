import { joinRoom, type RoomConnection } from '@colife/client/index.ts';
import {
  type CreatedRoom,
  createRoom,
  type ServerProcess,
  startServerProcess,
} from '../../support/colife-process.ts';
import { growth, readMetrics, residentMegabytes, tickLagBound } from '../metrics.ts';
import { Child } from './child.ts';
import type { Seat } from './light-client.ts';
import type { LoadQuestion, LoadReport } from './load-generator.ts';

export const TICKS_A_SECOND = 30;

export interface Measurement {
  seconds: number;
  /** Of one core, over all the server's threads. */
  cpuShare: number;
  microsecondsADelivery: number;
  bytesAViewerSecond: number;
  framesAViewerSecond: number;
  /** Ticks done, out of those asked. */
  tickShare: number;
  tickLag: string;
  megabytes: number;
  dropped: number;
}

/** A fresh server, and a process full of light clients. */
export class Venue {
  readonly load = new Child<LoadQuestion, LoadReport>('./load-generator.ts');
  private viewers = 0;
  private rooms = 0;

  private constructor(readonly server: ServerProcess) {}

  static async run<Result>(
    scenario: (venue: Venue) => Promise<Result>,
    flags: string[] = [],
  ): Promise<Result> {
    const venue = new Venue(
      await startServerProcess({ flags: ['--no-demo', '--log-level', 'warn', ...flags] }),
    );
    try {
      return await scenario(venue);
    } finally {
      await venue.load.stop();
      await venue.server.stop();
    }
  }

  async runningRoom(pattern: Uint8Array): Promise<CreatedRoom & { api: string }> {
    const room = await createRoom(this.server.url, pattern);
    await asHost(room, async (host) => {
      await host.configure({ policy: 'anyone' });
      await host.propose({ kind: 'speed', delayMs: 1000 / TICKS_A_SECOND, generationsPerStep: 1 });
      await host.propose({ kind: 'run' });
    });
    this.rooms++;
    return { ...room, api: `${this.server.url}/api/rooms/${room.id}` };
  }

  async seat(seats: Seat[]): Promise<void> {
    this.viewers += seats.length;
    await this.load.ask({ join: { url: this.server.url, seats } });
  }

  async measure(during: () => Promise<unknown>): Promise<Measurement> {
    const read = () => Promise.all([readMetrics(this.server.url), this.load.ask({ report: true })]);
    const [before, loadBefore] = await read();
    const started = performance.now();
    await during();
    const seconds = (performance.now() - started) / 1000;
    const [after, loadAfter] = await read();
    const cpuSeconds = growth(before, after, 'process_cpu_seconds_total');
    return {
      seconds,
      cpuShare: cpuSeconds / seconds,
      microsecondsADelivery: (cpuSeconds * 1e6) / growth(before, after, 'colife_deliveries_total'),
      bytesAViewerSecond: (loadAfter.bytes - loadBefore.bytes) / this.viewers / seconds,
      framesAViewerSecond: (loadAfter.frames - loadBefore.frames) / this.viewers / seconds,
      tickShare:
        growth(before, after, 'colife_tick_lag_seconds_count') / (this.rooms * TICKS_A_SECOND * seconds),
      tickLag: tickLagBound(before, after),
      megabytes: residentMegabytes(after),
      dropped: loadAfter.dropped,
    };
  }
}

export async function asHost(
  room: CreatedRoom,
  act: (host: RoomConnection) => Promise<unknown>,
): Promise<void> {
  const host = await joinRoom(room.link, { hostKey: room.hostKey, mirror: false });
  await act(host).finally(() => host.leave());
}

import type { Summary } from '@colife/shared/cells/summary.ts';
import type { Clock } from '@colife/shared/clock.ts';
import type { Handshake } from '@colife/shared/protocol/handshake.ts';
import type { Pulse, RoomSettings, RoomState } from '@colife/shared/protocol/model.ts';
import { type Fault, grouped, Refusal } from '@colife/shared/refusal.ts';
import { Turns } from '@colife/shared/turns.ts';
import { Audience } from '../feed/audience.ts';
import { Feed } from '../feed/feed.ts';
import { mayMirror } from '../feed/mirror-policy.ts';
import type { Broadcast, Peer } from '../feed/peer.ts';
import { PointerFeed } from '../feed/pointer-feed.ts';
import type { Log } from '../log.ts';
import type { PatternJobs, Seed } from '../patterns/pattern-jobs.ts';
import type { ExportOptions } from '../patterns/pattern-work.ts';
import type { PatternNotes, RoomStorage, StoredRoom } from '../store/records.ts';
import type { EnginePool } from '../universe/engine-pool.ts';
import { RoomEngine } from '../universe/room-engine.ts';
import { Archive } from './archive.ts';
import { Assembly } from './assembly.ts';
import { ChatLog } from './chat-log.ts';
import { EditQueue } from './edit-queue.ts';
import { Gathering } from './gathering.ts';
import { Hosting, REMOVED } from './hosting.ts';
import { keyMatches, playerIdOf } from './keys.ts';
import { Members } from './members.ts';
import { Moves } from './moves.ts';
import { Reader } from './reader.ts';
import { type Recovered, recover } from './recovery.ts';
import type { RoomLimits } from './room-limits.ts';
import { Runner } from './runner.ts';
import { isStoreFailure } from './saver.ts';
import type { Admission, RoomParts, Session } from './session.ts';
import { SnapshotShelf } from './snapshot-shelf.ts';
import type { Stage } from './stage.ts';
import { StoredPast } from './stored-past.ts';
import { Uploads } from './uploads.ts';

export type { Admission, Session } from './session.ts';

export interface RoomServices {
  clock: Clock;
  engines: EnginePool;
  jobs: PatternJobs;
  limits: RoomLimits;
  broadcast: Broadcast;
  log: Log;
  /** The operator's cap, asked when a host marks a room to keep running. */
  mayKeepRunning(): Promise<boolean>;
  onTick(lagMs: number): void;
}

export interface UploadReceipt {
  uploadId: string;
  name: string | null;
  population: number;
  warnings: string[];
}

const RELOADING: Fault = { code: 'unavailable', message: 'The room is reloading. Try again in a moment.' };
/** Everyone gets the state at every change, so it holds only the start of a file's comments. */
const SHOWN_COMMENT_CHARACTERS = 2000;

/** One loaded room. It puts the parts together, and is all that the rest of the server sees of them. */
export class Room {
  readonly id: string;
  readonly watchId: string;
  /** Resolves with the reason when the room is gone from memory and its peers are closed. */
  readonly ended: Promise<Fault>;

  private readonly hostKeyHash: string;
  private readonly audience: Audience;
  private readonly gathering: Gathering;
  private readonly parts: RoomParts;
  private finish: (fault: Promise<Fault>) => void = () => {};
  private phase: 'open' | 'closing' | 'ended' = 'open';
  private mirrorable = false;

  static async open(storage: RoomStorage, services: RoomServices): Promise<Room> {
    const stored = await storage.load();
    let room: Room | undefined;
    const engine = new RoomEngine(services.engines, services.clock, () => room?.abandon(RELOADING));
    try {
      const recovered = await recover(stored, engine);
      if (recovered.repairs.length > 0) {
        services.log.warn(
          { checkpoints: stored.damaged, edits: stored.damagedEdits },
          'room had damaged data',
        );
        await storage.commit(recovered.repairs);
      }
      room = new Room(stored, recovered, storage, engine, services);
      return room;
    } catch (error) {
      await engine.close();
      throw error;
    }
  }

  private constructor(
    stored: StoredRoom,
    recovered: Recovered,
    storage: RoomStorage,
    engine: RoomEngine,
    private readonly services: RoomServices,
  ) {
    const { clock, limits, jobs } = services;
    ({ id: this.id, watchId: this.watchId, hostKeyHash: this.hostKeyHash } = stored.record);
    this.ended = new Promise((resolve) => {
      this.finish = resolve;
    });
    this.audience = new Audience(clock, services.broadcast);
    const stage = this.makeStage(stored, recovered, storage, engine);
    const runner = new Runner(stage, stored.record.progress.runMs, services.onTick);
    const moves = new Moves(stage, runner);
    const members = new Members(clock);
    const chat = new ChatLog(stored.chat, clock, (changes) => stage.archive.commit(changes), stage.announce);
    const assembly = new Assembly(members, clock, {
      policy: () => this.settings.policy,
      hold: (held) => runner.hold(held),
      announce: (topic) => this.gathering.announcer.announce(topic),
      record: (text) => chat.record(text),
    });
    this.gathering = new Gathering(
      this.audience,
      {
        state: () => this.state(),
        presence: () => members.presence(),
        pulse: () => this.pulse(),
        ballot: () => assembly.ballot,
        task: () => moves.task,
      },
      this.watchId,
    );
    this.parts = {
      stage,
      runner,
      moves,
      members,
      chat,
      assembly,
      jobs,
      edits: new EditQueue(stage, runner.saver),
      uploads: new Uploads(clock, limits.uploadsPerRoom),
      reader: new Reader(stage, jobs),
      pointers: new PointerFeed(this.audience, () => engine.status.size),
      feed: this.makeFeed(stage),
      hosting: this.makeHosting(stored, stage, members),
      announcer: this.gathering.announcer,
    };
    this.changed(true);
  }

  get settings(): RoomSettings {
    return this.parts.hosting.settings;
  }

  get running(): boolean {
    return this.parts.stage.standing.running;
  }

  get players(): number {
    return this.parts.members.size;
  }

  get spectators(): number {
    return this.audience.spectators.size;
  }

  get connections(): number {
    return this.audience.size;
  }

  /** A wrong host key makes no host, and neither does the right one make a spectator more than that. */
  admit({ token, name, spectate, hostKey }: Handshake, door: 'room' | 'watch'): Admission {
    const spectator = spectate || door === 'watch';
    const host = !spectator && hostKey !== undefined && keyMatches(hostKey, this.hostKeyHash);
    const admission = { playerId: playerIdOf(this.id, token), name, spectator, host };
    this.checkAdmission(admission);
    return admission;
  }

  join(admission: Admission, peer: Peer): Session {
    this.checkAdmission(admission);
    return this.gathering.join(admission, peer, this.parts);
  }

  summary(): Promise<Summary> {
    return this.parts.stage.engine.universe.summary();
  }

  async addUpload(pattern: Uint8Array): Promise<UploadReceipt> {
    const { stage, jobs, uploads } = this.parts;
    const { rule, size } = stage.engine.status;
    const seed = await jobs.seed({ pattern, defaults: { rule, size } });
    const { notes, summary, warnings } = seed;
    return { uploadId: uploads.add(seed), name: notes.name, population: summary.population, warnings };
  }

  export(options: ExportOptions & { generation?: number }): Promise<Uint8Array> {
    return this.parts.reader.export(options);
  }

  seedAt(generation?: number): Promise<Seed> {
    return this.parts.reader.seedAt(generation);
  }

  /** Saves, then ends. Without `pause`, a running room comes back running. */
  async close({ pause }: { pause: boolean }): Promise<void> {
    const { stage, runner } = this.parts;
    if (this.phase === 'open') {
      this.phase = 'closing';
      if (pause) runner.halt();
      this.stopMoving();
      await stage.turns
        .take(() => runner.saver.saveAll())
        .catch((error) => this.services.log.warn({ err: error }, 'room closed without its last save'));
      this.abandon(RELOADING);
    }
    await this.ended;
  }

  /** Ends at once, and writes nothing more. */
  abandon(fault: Fault): void {
    if (this.phase === 'ended') return;
    this.phase = 'ended';
    const { stage, feed, pointers } = this.parts;
    stage.archive.seal();
    this.stopMoving();
    const dispersed = this.gathering.disperse(fault);
    feed.stop();
    pointers.stop();
    this.finish(Promise.all([dispersed, stage.engine.close()]).then(() => fault));
  }

  private stopMoving(): void {
    this.parts.runner.stop();
    this.parts.moves.stop();
    this.parts.assembly.dissolve();
  }

  private checkAdmission({ playerId, spectator, host }: Admission): void {
    const { hosting, members } = this.parts;
    const { playersPerRoom } = this.services.limits;
    if (this.phase !== 'open') throw new Refusal(RELOADING.code, RELOADING.message);
    if (host) return;
    if (hosting.removed.has(playerId)) throw new Refusal(REMOVED.code, REMOVED.message);
    if (!spectator && !members.has(playerId) && members.size >= playersPerRoom) {
      throw new Refusal(
        'full',
        `This room has ${grouped(playersPerRoom)} players already. You can still watch.`,
      );
    }
  }

  private changed(sudden: boolean): void {
    const { stage, runner, feed } = this.parts;
    const { running, speed } = stage.standing;
    const asked = (speed.generationsPerStep * 1000) / Math.max(1, speed.delayMs);
    const rate = running ? Math.max(asked, runner.schedule.generationsPerSecond) : 0;
    this.mirrorable = mayMirror(stage.engine.chunkCount, rate, this.mirrorable);
    runner.reconsider();
    runner.saver.soon();
    feed.changed(sudden);
  }

  private fail(error: unknown): void {
    if (this.phase === 'ended' || isStoreFailure(error)) return;
    this.services.log.error({ err: error }, 'room failed and will reload');
    this.abandon(RELOADING);
  }

  private state(): RoomState {
    const { stage, assembly } = this.parts;
    const { notes, trouble, ...standing } = stage.standing;
    const { rule, size, start } = stage.engine.status;
    const shown = { notes: shortened(notes), trouble: stage.archive.failure ?? trouble };
    return { ...this.settings, ...standing, ...shown, rule, size, start, repeat: assembly.repeat };
  }

  private pulse(): Pulse {
    const { runMs, generationsPerSecond, onSchedule } = this.parts.runner.schedule;
    const rounded = Number(generationsPerSecond.toPrecision(3));
    return { spectators: this.spectators, runMs, generationsPerSecond: rounded, onSchedule };
  }

  private makeStage(
    stored: StoredRoom,
    recovered: Recovered,
    storage: RoomStorage,
    engine: RoomEngine,
  ): Stage {
    const { clock, limits } = this.services;
    const { running, speed, timeline, pastDropped } = stored.record.progress;
    const past = new StoredPast(recovered.checkpoints, recovered.journal, limits);
    const archive = new Archive(storage, past, new SnapshotShelf(stored.snapshots, limits), {
      healthChanged: () => {
        this.parts.runner.saver.soon();
        this.gathering.announcer.announce('state');
      },
      lost: () => this.abandon(RELOADING),
    });
    return {
      clock,
      engine,
      archive,
      turns: new Turns(),
      standing: { running, speed, timeline, pastDropped, notes: stored.notes, trouble: recovered.loss },
      changed: (sudden) => this.changed(sudden),
      announce: (news) => this.gathering.announcer.announce(news),
      fail: (error) => this.fail(error),
    };
  }

  private makeFeed({ engine, standing, fail }: Stage): Feed {
    return new Feed(this.audience, {
      frames: (requests, tempo) => engine.universe.frames(requests, tempo),
      tempo: () => ({ running: standing.running, stride: standing.speed.generationsPerStep }),
      mayMirror: () => this.mirrorable,
      chunkCount: () => engine.chunkCount,
      fail,
    });
  }

  private makeHosting({ record, removed }: StoredRoom, stage: Stage, members: Members): Hosting {
    return new Hosting(record.settings, new Set(removed), stage.archive, members, {
      mayKeepRunning: () => this.services.mayKeepRunning(),
      settingsChanged: (before) => {
        if (before.policy !== this.settings.policy) this.parts.assembly.dissolve();
        stage.announce('state');
      },
      expel: (playerId, fault) => this.gathering.expel(playerId, fault),
      end: (fault) => this.abandon(fault),
    });
  }
}

function shortened(notes: PatternNotes): PatternNotes {
  const comments = notes.comments.slice(0, 100).join('\n').slice(0, SHOWN_COMMENT_CHARACTERS);
  return { ...notes, comments: comments === '' ? [] : comments.split('\n') };
}

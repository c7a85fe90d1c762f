import type { Summary } from '@colife/shared/cells/summary.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import type { PatternNotes } from '@colife/shared/pattern/pattern.ts';
import type { GifRequest } from '@colife/shared/pictures/gif-request.ts';
import { briefFromComments } from '@colife/shared/protocol/brief.ts';
import type { CopyRequest } from '@colife/shared/protocol/copy-request.ts';
import type { Handshake } from '@colife/shared/protocol/handshake.ts';
import type { Pulse, RoomSettings, RoomState } from '@colife/shared/protocol/model.ts';
import { type Fault, Refusal } from '@colife/shared/refusal.ts';
import { ruleTitle, splitRule } from '@colife/shared/rule/rule-facts.ts';
import { Driver } from '@colife/shared/time/driver.ts';
import type { Runner } from '@colife/shared/time/runner.ts';
import { Announcer, type Topics } from '../feed/announcer.ts';
import { Audience } from '../feed/audience.ts';
import { Broadcaster } from '../feed/broadcast/broadcaster.ts';
import { Feed, type FeedSubject } from '../feed/feed.ts';
import { mayMirror } from '../feed/mirror-policy.ts';
import type { Multicast, Peer } from '../feed/peer.ts';
import { PointerFeed } from '../feed/pointer-feed.ts';
import { onBehalfOf, type Requester } from '../memory/requester.ts';
import type { PatternJobs, Seed } from '../patterns/pattern-jobs.ts';
import { commandHandlers } from './commands.ts';
import { EditQueue } from './ledger/edit-queue.ts';
import type { Ledger, LedgerServices } from './ledger/ledger.ts';
import type { LinkMask } from './ledger/link-mask.ts';
import { planRenewal } from './ledger/renewal.ts';
import type { KeyKind, SocketLinkKind } from './ledger/room-records.ts';
import { Saver } from './ledger/saver.ts';
import { Referee } from './match/referee.ts';
import { Hosting } from './people/hosting.ts';
import { maskedMulticast } from './people/masked-peer.ts';
import { People } from './people/people.ts';
import type { Admission, Handlers, Session } from './people/session.ts';
import { Story } from './story/story.ts';
import { type Download, Reader } from './time/reader.ts';
import { RoomStage } from './time/room-stage.ts';
import { Vandals } from './time/vandals.ts';
import { Proposals } from './voting/proposals.ts';
import { RuleIntake } from './voting/rule-intake.ts';
import { Uploads } from './voting/uploads.ts';
import { Voting } from './voting/voting.ts';

export type { Admission, Session } from './people/session.ts';

export interface RoomServices extends LedgerServices {
  jobs: PatternJobs;
  multicast: Multicast;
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
  /** Resolves with the reason when the room is gone from memory and its peers are closed. */
  readonly ended: Promise<Fault>;
  readonly broadcaster: Broadcaster;
  readonly story: Story;

  private readonly audience: Audience;
  private readonly announcer: Announcer;
  private readonly feed: Feed;
  private readonly pointers: PointerFeed;
  private readonly people: People;
  private readonly saver: Saver;
  private readonly runner: Runner;
  private readonly reader: Reader;
  private readonly uploads: Uploads;
  private readonly rules: RuleIntake;
  private readonly voting: Voting;
  private readonly driver: Driver;
  private readonly hosting: Hosting;
  private readonly referee: Referee;
  private readonly handlers: Handlers;
  private finish: (fault: Promise<Fault>) => void = () => {};
  private phase: 'open' | 'closing' | 'ended' = 'open';
  private mirrorable = false;

  constructor(
    private readonly ledger: Ledger,
    private readonly services: RoomServices,
  ) {
    const { clock, limits, jobs } = services;
    const { engine, records } = ledger;
    this.id = records.id;
    this.ended = new Promise((resolve) => {
      this.finish = resolve;
    });

    this.audience = new Audience(clock, maskedMulticast(services.multicast));
    this.announcer = new Announcer(this.audience, this.topics(), (news) => this.broadcaster.hear(news));
    this.feed = new Feed(this.audience, this.feedSubject());
    this.broadcaster = this.makeBroadcaster();
    this.pointers = new PointerFeed(this.audience, () => engine.status.size);

    this.saver = new Saver(ledger);
    this.reader = new Reader(ledger, jobs);
    this.rules = new RuleIntake(ledger, jobs);
    this.uploads = new Uploads(clock, limits.uploadsPerRoom);
    const edits = new EditQueue(ledger, this.saver);
    const stage = new RoomStage(ledger, this.saver, edits, jobs, (id) =>
      this.uploads.seed(id, engine.status.rule),
    );
    this.driver = new Driver(stage, records.runMs);
    this.runner = this.driver.runner;
    this.runner.observers.add({ ticking: services.onTick, taskChanged: () => this.taskChanged() });
    const vandals = new Vandals(ledger, stage, this.driver);

    this.people = this.makePeople(vandals);
    this.voting = this.makeVoting();
    this.referee = new Referee(ledger, this.people, this.driver, edits, this.reader, jobs, {
      roundChanged: () => this.announcer.announce('round'),
      matchBegins: () => this.voting.cancel(),
    });
    const proposals = new Proposals(ledger, stage, this.driver, vandals, this.referee);
    this.hosting = this.makeHosting();
    this.story = this.makeStory();

    const { announcer, feed, hosting, people, pointers, reader, referee, rules, story, voting } = this;
    this.handlers = commandHandlers({
      announcer,
      edits,
      feed,
      hosting,
      ledger,
      people,
      pointers,
      proposals,
      reader,
      referee,
      rules,
      story,
      voting,
    });
    this.listenToLedger();
    this.changed(true);
  }

  get settings(): RoomSettings {
    return this.ledger.settings;
  }

  get brief(): string {
    return this.settings.brief ?? briefFromComments(this.ledger.standing.notes.comments);
  }

  /** What its present links end in. */
  get links(): Readonly<Record<KeyKind, string>> {
    return this.people.links.current;
  }

  get mask(): LinkMask {
    return this.ledger.records.mask;
  }

  get running(): boolean {
    return this.ledger.standing.running;
  }

  get players(): number {
    return this.people.members.size;
  }

  /** On sockets and on the broadcast. */
  get spectators(): number {
    return this.audience.spectators.size + this.broadcaster.viewers;
  }

  get sockets(): number {
    return this.audience.size;
  }

  get isWatched(): boolean {
    return this.sockets > 0 || this.broadcaster.isRecording;
  }

  get computedMs(): number {
    return this.ledger.engine.computedMs;
  }

  admit(
    handshake: Handshake,
    linkKind: SocketLinkKind,
    link: string = this.links[linkKind],
    address?: string,
  ): Admission {
    const admission = this.people.identify(handshake, linkKind, link, address);
    this.checkAdmission(admission);
    // A replaced link admits some people, but leads to no broadcast.
    const mayMove = handshake.broadcast && linkKind === 'watch' && link === this.links.watch;
    if (mayMove && this.sockets >= this.services.limits.socketsPerRoom)
      throw new Refusal('full', 'This room has many sockets already. Watch its broadcast.');
    return admission;
  }

  join(admission: Admission, peer: Peer): Session {
    this.checkAdmission(admission);
    return this.people.connections.join(admission, peer, this.handlers);
  }

  summary(): Promise<Summary> {
    return this.ledger.engine.summary();
  }

  async addUpload(pattern: Uint8Array, requester: Requester = onBehalfOf(this.id)): Promise<UploadReceipt> {
    const { rule, size, wrap } = this.ledger.engine.status;
    const defaults = { rule, size, wrap, colours: this.settings.colours };
    const seed = await this.services.jobs.seed({ pattern, defaults }, requester);
    if (this.phase !== 'open') throw new Refusal(RELOADING.code, RELOADING.message);
    const { notes, summary, warnings } = seed;
    return {
      uploadId: this.uploads.add(this.rules.maskedSeed(seed), requester),
      name: notes.name,
      population: summary.population,
      warnings,
    };
  }

  export(options: Download, requester: Requester = onBehalfOf(this.id)): Promise<Uint8Array> {
    return this.reader.export(options, requester);
  }

  /** `progress` lies in shared memory, and its one number goes from 0 to 1. */
  gif(
    request: GifRequest,
    progress: Float32Array,
    requester: Requester = onBehalfOf(this.id),
  ): Promise<Uint8Array> {
    return this.reader.gif(
      request.timeLapse ? this.story.untilSettled(request) : request,
      progress,
      requester,
    );
  }

  copy(request: CopyRequest, requester: Requester = onBehalfOf(this.id)): Promise<Uint8Array> {
    return this.reader.copy(request, requester);
  }

  seedAt(generation?: number, requester: Requester = onBehalfOf(this.id)): Promise<Seed> {
    return this.reader.seedAt(generation, requester);
  }

  /** What another room needs to be like this one before anybody came. */
  async template(requester: Requester): Promise<{ seed: Seed; plots: Box | null }> {
    const { roster, areas } = this.people;
    const seed = await this.reader.startSeed((id) => roster.find(id)?.host ?? false, requester);
    return { seed, plots: areas.current.plots };
  }

  heedHostKey(hash: string): Promise<void> {
    return this.people.heedHostKey(hash);
  }

  /** For a room that is about to close. It runs again when it is next loaded. */
  startAfresh(seed: Seed): Promise<void> {
    this.runner.stop();
    return this.ledger.inTurn(async (turn) => turn.commit(await planRenewal(this.ledger, seed)));
  }

  async pauseForOperator(): Promise<void> {
    this.voting.cancel();
    await this.referee.stopMatch();
    await this.driver.pause();
    await this.hosting.configure({ keepRunning: false });
    this.people.chat.record("The server's operator paused the room.");
  }

  /** Saves, then ends. Without `pause`, a running room comes back running. */
  async close({ pause }: { pause: boolean }): Promise<void> {
    if (this.phase === 'open') {
      this.phase = 'closing';
      if (pause) this.ledger.halt();
      this.stopMoving();
      await this.saver
        .saveAll()
        .catch((error) => this.services.log.warn({ err: error }, 'room closed without its last save'));
      this.abandon(RELOADING);
    }
    await this.ended;
  }

  /** Ends at once, and writes nothing more. */
  abandon(fault: Fault): void {
    if (this.phase === 'ended') return;
    this.phase = 'ended';
    const unloaded = this.ledger.close();
    this.stopMoving();
    const disconnected = this.people.connections.closeAll(fault);
    this.feed.stop();
    this.broadcaster.stop();
    this.pointers.stop();
    this.people.stop();
    this.uploads.clear();
    this.finish(Promise.all([disconnected, unloaded]).then(() => fault));
  }

  private stopMoving(): void {
    this.referee.stop();
    this.runner.stop();
    this.saver.stop();
    this.story.stop();
    this.voting.cancel();
  }

  private checkAdmission(admission: Admission): void {
    if (this.phase !== 'open') throw new Refusal(RELOADING.code, RELOADING.message);
    this.people.checkAdmission(admission);
  }

  private joined({ viewer, playerId, spectator }: Session): void {
    void this.feed.catchUp(viewer);
    this.story.arrived();
    if (!spectator) this.voting.joined(playerId);
  }

  private left({ viewer, playerId, spectator }: Session, onPurpose: boolean): void {
    this.feed.release(viewer);
    if (spectator) return;
    this.pointers.remove(playerId, viewer);
    if (this.people.members.has(playerId)) return;
    this.voting.left(playerId, onPurpose);
    this.referee.left(playerId, onPurpose);
  }

  private taskChanged(): void {
    this.announcer.announce('task');
    // Those who could not follow a step may mirror again.
    if (!this.runner.task && this.phase === 'open') this.changed(true);
  }

  private changed(sudden: boolean): void {
    const { running, speed } = this.ledger.standing;
    const asked = (this.runner.generationsPerStep * 1000) / Math.max(1, speed.delayMs);
    const rate = running
      ? Math.max(asked, this.runner.schedule.generationsPerSecond)
      : (this.runner.task?.generationsPerSecond ?? 0);
    this.mirrorable = mayMirror(this.ledger.engine.chunkCount, rate, this.mirrorable);
    this.runner.reconsider();
    this.saver.soon();
    this.story.changed();
    this.feed.changed(sudden);
  }

  private get futureEnd(): number | null {
    return this.ledger.records.edits.futureEndFrom(this.ledger.engine.status.generation);
  }

  private get ruleFile(): string | null {
    return splitRule(this.ledger.engine.status.rule).ruleFile ?? null;
  }

  private state(): RoomState {
    const { settings, engine, records, storeFailure } = this.ledger;
    const { notes, trouble, future: _, ...standing } = this.ledger.standing;
    const { rule, size, wrap, start } = engine.status;
    const shown = { notes: shortened(notes), trouble: storeFailure ?? trouble };
    return {
      ...settings,
      ...standing,
      ...shown,
      brief: this.brief,
      rule: ruleTitle(rule),
      ...(this.ruleFile && { ruleFile: '' }),
      size,
      wrap,
      start,
      repeat: this.voting.repeat,
      futureEnd: this.futureEnd,
      settled: this.story.settled,
      chronicledAt: this.story.chronicle.latestTime,
      snapshotsVersion: records.snapshots.version,
      shelfVersion: this.people.shelf.version,
    };
  }

  private pulse(): Pulse {
    const { runMs, generationsPerSecond, onSchedule } = this.runner.schedule;
    const rounded = Number(generationsPerSecond.toPrecision(3));
    const { historyVersion } = this.ledger.records;
    const step = this.ledger.standing.speed.hyperspeed && {
      generationsPerStep: this.runner.generationsPerStep,
    };
    return {
      spectators: this.spectators,
      runMs,
      generationsPerSecond: rounded,
      ...step,
      onSchedule,
      historyVersion,
      pastVersion: this.ledger.recent.pastVersion,
    };
  }

  private listenToLedger(): void {
    let labels = this.people.labels.current;
    let { futureEnd, ruleFile } = this;
    this.ledger.listener = {
      runMs: () => this.runner.schedule.runMs,
      settled: () => this.story.settled,
      earlyFrames: (cause) => this.feed.earlyFrames(cause),
      universeChanged: (sudden) => {
        this.changed(sudden);
        // A step or a run may pass the end of the future.
        if (futureEnd !== this.futureEnd) this.announcer.announce('state');
        futureEnd = this.futureEnd;
      },
      stateChanged: () => {
        if (ruleFile !== this.ruleFile) this.announcer.announce('ruleFile');
        ruleFile = this.ruleFile;
        this.announcer.announce('state');
        this.referee.stateChanged();
        if (labels !== this.people.labels.current) this.announcer.announce('labels');
        labels = this.people.labels.current;
      },
      tell: ({ text, concerns }) => void this.people.chat.record(text, concerns),
      healthChanged: () => {
        this.saver.soon();
        this.announcer.announce('state');
      },
      lost: () => this.abandon(RELOADING),
    };
  }

  private topics(): Topics {
    return {
      state: () => this.state(),
      ruleFile: () => this.ruleFile,
      presence: () => this.people.members.presence(),
      pulse: () => this.pulse(),
      ballot: () => this.voting.ballot,
      task: () => this.runner.task,
      areas: () => this.people.areas.current,
      labels: () => this.people.labels.current,
      presentation: () => this.people.presenter.current,
      round: () => this.referee.round,
      focus: () => this.story.lookout.focus,
    };
  }

  private feedSubject(): FeedSubject {
    const { ledger } = this;
    return {
      frames: (query) => ledger.engine.universe.frames(query),
      playback: () => ({ running: ledger.standing.running, stride: this.runner.generationsPerStep }),
      mayMirror: () => this.mirrorable,
      listedChunks: () => ledger.engine.status.listedChunks,
      fail: ledger.fail,
    };
  }

  private makeBroadcaster(): Broadcaster {
    const { ledger, services } = this;
    return new Broadcaster(services.clock, {
      ...this.feedSubject(),
      topics: this.announcer.topics,
      universe: () => ledger.engine.status,
      recentChat: () => this.people.chat.recent,
      hide: (value, reader) => this.mask.hide(value, reader),
      graph: () => this.reader.graph(),
      snapshots: () => ledger.records.snapshots.list(),
      chronicle: () => this.story.chronicle.list(),
      soups: () => this.story.channel.census,
      began: () => this.story.arrived(),
      openAccount: () => services.engines.memory.openAccount(),
    });
  }

  private makePeople(vandals: Vandals): People {
    return new People(this.ledger, this.audience, this.announcer, this.services.limits.playersPerRoom, {
      joined: (session) => this.joined(session),
      left: (session, onPurpose) => this.left(session, onPurpose),
      voteOf: (playerId) => this.voting.voteOf(playerId),
      rightsChanged: (playerId, takesPart) => {
        if (!takesPart) {
          this.voting.left(playerId, true);
          this.pointers.emptyHands(playerId);
        }
        this.voting.rightsChanged();
        this.referee.reconsider();
      },
      revertAllBy: (playerIds, title, by) => vandals.takeBackAllOf(playerIds, title, by),
    });
  }

  private makeVoting(): Voting {
    return new Voting(this.people.members, this.services.clock, this.ledger.records.createdAt, {
      settings: () => this.settings,
      hold: (held) => {
        this.runner.hold(held);
        this.changed(true);
      },
      announce: (topic) => this.announcer.announce(topic),
      tellVote: (playerId, vote) => this.people.connections.tellVote(playerId, vote),
      record: (text, ballot) => this.people.chat.record(text, undefined, ballot),
    });
  }

  private makeStory(): Story {
    return new Story(this.ledger, this.reader, this.driver, this.services.jobs, {
      isWatched: () => this.isWatched,
      isOccupied: () => this.voting.ballot !== null || this.settings.game !== null,
      focusChanged: () => this.announcer.announce('focus'),
      stateChanged: () => {
        this.saver.soon();
        this.announcer.announce('state');
      },
      tell: (text) => void this.people.chat.record(text),
    });
  }

  private makeHosting(): Hosting {
    return new Hosting(this.ledger, this.people, {
      mayKeepRunning: () => this.services.mayKeepRunning(),
      settingsChanged: (before) => {
        if (before.policy !== this.settings.policy) this.voting.cancel();
        else this.voting.rightsChanged();
        this.story.changed();
        this.announcer.announce('state');
        this.referee.stateChanged();
      },
      end: (fault) => this.abandon(fault),
    });
  }
}

function shortened({ labels: _, ...notes }: PatternNotes): PatternNotes {
  const comments = notes.comments.slice(0, 100).join('\n').slice(0, SHOWN_COMMENT_CHARACTERS);
  return { ...notes, comments: comments === '' ? [] : comments.split('\n') };
}

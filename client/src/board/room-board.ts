import type { Cells } from '@colife/shared/cells/cells.ts';
import type { View } from '@colife/shared/cells/tile-window.ts';
import type { Box } from '@colife/shared/cells/torus.ts';
import type { Label, LabelChange } from '@colife/shared/pattern/labels.ts';
import type {
  Landing,
  Outcome,
  Pointer,
  PopulationGraph,
  Proposal,
  RoomState,
  Task,
} from '@colife/shared/protocol/model.ts';
import { mayDraw, mayPropose, refusalToPropose } from '@colife/shared/protocol/permissions.ts';
import type { Picture } from '@colife/shared/protocol/picture.ts';
import { joinRule } from '@colife/shared/rule/rule-facts.ts';
import type { RoomConnection, RoomEvents } from '../connection/room-connection.ts';
import type { Board, BoardEvent, Change, CopyOptions, NamedPointer } from './board.ts';

const SOURCES: Record<BoardEvent, (keyof RoomEvents)[]> = {
  picture: ['frame'],
  state: ['state', 'access'],
  task: ['task'],
  labels: ['labels'],
  focus: ['focus'],
  ballot: ['ballot'],
  others: ['pointers', 'presence'],
};

/** A room's universe as a board. */
export class RoomBoard implements Board {
  private last?: { told: RoomState; state: RoomState };

  constructor(private readonly connection: RoomConnection) {}

  get picture(): Picture {
    return this.connection.picture;
  }

  /** On a board, a rule file's text is its `rule`. */
  get state(): RoomState {
    const told = this.connection.state;
    if (this.last?.told !== told) this.last = { told, state: { ...told, rule: joinRule(told) } };
    return this.last.state;
  }

  get graphIntervalMs(): number {
    if (this.connection.broadcast) return 60_000;
    return this.connection.self.spectator ? 10_000 : 1500;
  }

  get pastVersion(): number {
    return this.connection.pulse.pastVersion;
  }

  get mayDraw(): boolean {
    return mayDraw(this.connection.self, this.connection.state);
  }

  get mayPropose(): boolean {
    return mayPropose(this.connection.self, this.connection.state);
  }

  get mayReplace(): boolean {
    return !refusalToPropose(this.connection.self, this.connection.state, 'load');
  }

  get mayChangeRule(): boolean {
    return !refusalToPropose(this.connection.self, this.connection.state, 'rule');
  }

  get deciding(): boolean {
    return this.connection.ballot !== null;
  }

  get awaitsConsent(): boolean {
    return this.connection.ballot?.proposer.id === this.connection.self.id;
  }

  get labels(): Label[] {
    return this.connection.labels;
  }

  get focus(): Box | null {
    return this.connection.focus;
  }

  get task(): Task | null {
    return this.connection.task;
  }

  get colour(): number {
    return this.connection.self.colour;
  }

  get others(): NamedPointer[] {
    const { pointers, presence } = this.connection;
    return pointers.map((pointer) => {
      // Players past the listed ones have a pointer but no name.
      const player = presence.players.find(({ id }) => id === pointer.playerId);
      return { ...pointer, name: player?.name ?? 'Guest', colour: player?.colour ?? 0 };
    });
  }

  on(event: BoardEvent, listener: () => void): () => void {
    for (const source of SOURCES[event]) this.connection.on(source, listener);
    return () => {
      for (const source of SOURCES[event]) this.connection.off(source, listener);
    };
  }

  view(view: View): Promise<void> {
    return this.connection.view(view);
  }

  read(box: Box): Promise<Cells> {
    return this.connection.read(box);
  }

  copy(options: CopyOptions): Promise<Uint8Array> {
    return this.connection.copyState(options);
  }

  relabel(change: LabelChange): Promise<void> {
    return this.connection.relabel(change);
  }

  graph(): Promise<PopulationGraph> {
    return this.connection.graph();
  }

  edit(change: Change): Promise<Landing> {
    return this.connection.edit(change);
  }

  propose(proposal: Proposal): Promise<Outcome> {
    return this.connection.propose(proposal);
  }

  point(pointer: Partial<Pointer>): void {
    this.connection.point(pointer);
  }

  follow(playerId: string | null): Promise<void> {
    return this.connection.follow(playerId);
  }
}

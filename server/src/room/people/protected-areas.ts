import { type Box, boxesOverlap, readable } from '@colife/shared/cells/torus.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import type { Player } from '@colife/shared/protocol/model.ts';
import type { Area, Areas } from '@colife/shared/protocol/people.ts';
import { namesInWords } from '@colife/shared/protocol/wording.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { Fence } from '../../universe/edit-limits.ts';
import { randomKey } from '../keys.ts';
import type { Ledger } from '../ledger/ledger.ts';
import { RoomDocument } from '../ledger/room-document.ts';
import type { Members } from './members.ts';
import { plotsFrom } from './plot-grid.ts';

const NAMED = 3;
const ID_LENGTH = 10;

/** A room's protected areas, and the grid of plots. */
export class ProtectedAreas {
  private readonly document: RoomDocument<Areas>;
  /** Those who have come or taken a name since the last write. A class that arrives at once shares the next. */
  private readonly noticed = new Set<string>();

  constructor(
    private readonly ledger: Ledger,
    private readonly members: Members,
    private readonly changed: () => void,
  ) {
    this.document = new RoomDocument(ledger, 'areas', { list: [], plots: null });
  }

  get current(): Areas {
    return this.document.value;
  }

  /** The latest first. None if every area is the player's own. */
  fencesFor(playerId: string): Fence[] {
    const fences = this.current.list.map(({ box, playerIds, names }) => ({
      box,
      own: playerIds.includes(playerId),
      owners: namesInWords(names, playerIds.length) || 'hosts and moderators',
    }));
    return fences.every(({ own }) => own) ? [] : fences.reverse();
  }

  async protect(box: Box, playerIds: string[]): Promise<Area> {
    const area = this.newArea(box, [...new Set(playerIds)], false);
    await this.update((areas) => {
      if (areas.list.filter(({ plot }) => !plot).length >= LIMITS.areas)
        throw new Refusal(
          'full',
          `A room has at most ${grouped(LIMITS.areas)} protected areas, besides plots.`,
        );
      return { ...areas, list: [...areas.list, area] };
    });
    return area;
  }

  unprotect(id: string): Promise<void> {
    return this.update((areas) => {
      const list = areas.list.filter((area) => area.id !== id);
      if (list.length === areas.list.length) throw new Refusal('not-found', 'There is no such area.');
      return { ...areas, list };
    });
  }

  /** Takes the place of the grid that there was. Null leaves none. */
  layOutPlots(first: Box | null): Promise<void> {
    return this.update(({ list }) => {
      const cleared = { list: list.filter(({ plot }) => !plot), plots: first && this.fitted(first) };
      return this.withPlotsFor(this.members.players, cleared) ?? cleared;
    });
  }

  /** Gives a newcomer a plot, if there is a grid, and puts a player's present name on their areas. */
  async keepUpWith({ id }: Player): Promise<void> {
    if (!this.current.plots && this.current.list.length === 0) return;
    this.noticed.add(id);
    await this.update((areas) => {
      const players = [...this.noticed].flatMap((each) => this.members.player(each) ?? []);
      this.noticed.clear();
      if (players.length === 0) return null;
      const list = areas.list.map((area) => this.withPresentNames(area));
      const isRenamed = list.some((area, index) => area !== areas.list[index]);
      return this.withPlotsFor(players, { ...areas, list }) ?? (isRenamed ? { ...areas, list } : null);
    });
  }

  /** A removed player's plot is free for the next newcomer. */
  freePlotOf(playerId: string): Promise<void> {
    return this.update((areas) => {
      const list = areas.list.filter(({ plot, playerIds }) => !plot || playerIds[0] !== playerId);
      return list.length < areas.list.length ? { ...areas, list } : null;
    });
  }

  /** Null if none of them gets one. Hosts need none, and a plot never covers another area. */
  private withPlotsFor(players: Player[], { list, plots }: Areas): Areas | null {
    const housed = new Set(list.flatMap(({ plot, playerIds }) => (plot ? playerIds : [])));
    const waiting = players.filter(({ id, host }) => !host && !housed.has(id));
    if (!plots || waiting.length === 0) return null;
    const { size } = this.ledger.engine.status;
    const added: Area[] = [];
    for (const box of plotsFrom(plots, size, LIMITS.plots)) {
      if (list.some((area) => boxesOverlap(area.box, box, size))) continue;
      if (added.push(this.newArea(box, [waiting[added.length].id], true)) === waiting.length) break;
    }
    return added.length > 0 ? { list: [...list, ...added], plots } : null;
  }

  private withPresentNames(area: Area): Area {
    const names = area.names.map((name, index) => this.members.player(area.playerIds[index])?.name ?? name);
    return names.some((name, index) => name !== area.names[index]) ? { ...area, names } : area;
  }

  private newArea(box: Box, playerIds: string[], plot: boolean): Area {
    const names = playerIds.slice(0, NAMED).map((id) => this.members.known(id)?.name ?? 'someone');
    return { id: randomKey(ID_LENGTH), box: this.fitted(box), playerIds, names, plot };
  }

  private fitted({ x, y, width, height }: Box): Box {
    const [across, down] = this.ledger.engine.status.size;
    return {
      x: readable(x, across),
      y: readable(y, down),
      width: Math.min(width, across),
      height: Math.min(height, down),
    };
  }

  private async update(change: (areas: Areas) => Areas | null): Promise<void> {
    if (await this.document.update(change)) this.changed();
  }
}

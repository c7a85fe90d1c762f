import { isDeepStrictEqual } from 'node:util';
import { type Box, boxesOverlap, type Size, wholeField } from '@colife/shared/cells/torus.ts';
import { fitted } from '@colife/shared/pattern/labels.ts';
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

interface StoredAreas extends Areas {
  /** Plots that were unprotected or turned off. They stay their owners', whose work is still there. */
  lifted?: Area[];
}

/** A room's protected areas, and the grid of plots. */
export class ProtectedAreas {
  private readonly document: RoomDocument<StoredAreas>;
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
    const { lifted: _, ...areas } = this.document.value;
    return areas;
  }

  /** The areas that limit a player, the latest first. While plots are on, the last is all the rest of the universe. */
  fencesFor(playerId: string): Fence[] {
    const { list, plots, lifted = [] } = this.document.value;
    const fences: Fence[] = list.map(({ box, playerIds, names }) => ({
      box,
      own: playerIds.includes(playerId),
      owners: namesInWords(names, playerIds.length) || 'hosts and moderators',
    }));
    if (plots) {
      const unprotected = lifted.map(({ box }) => ({ box, own: true, owners: null }));
      fences.unshift({ box: wholeField(this.size), own: false, owners: null }, ...unprotected);
    }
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
      const area = areas.list.find((each) => each.id === id);
      if (!area) throw new Refusal('not-found', 'There is no such area.');
      return lift(areas, (each) => each === area);
    });
  }

  /** Null turns plots off. The same grid again has the same owners, and another takes them in the same order. */
  layOutPlots(first: Box | null): Promise<void> {
    return this.update((areas) => {
      const { list, lifted = [] } = lift(areas, ({ plot }) => plot);
      const lastPlots = areas.plots ?? areas.lastPlots;
      if (!first) return { list, plots: null, lastPlots, lifted };
      const plots = fitted(first, this.size);
      const isSameGrid = isDeepStrictEqual(plots, lastPlots);
      const back = lifted.filter(({ box }) => isSameGrid && this.isFree(box, list));
      const earlier = holdersOf(lifted).flatMap((id) => this.members.player(id) ?? []);
      return this.withPlotsFor([...earlier, ...this.members.players], {
        list: [...list, ...back.map((area) => this.withPresentNames(area))],
        plots,
        lastPlots: plots,
      });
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
      return this.withPlotsFor(players, { ...areas, list });
    });
  }

  /** A removed player's plot is free for the next newcomer. */
  freePlotOf(playerId: string): Promise<void> {
    const stays = ({ plot, playerIds }: Area): boolean => !plot || playerIds[0] !== playerId;
    return this.update((areas) => ({
      ...areas,
      list: areas.list.filter(stays),
      ...(areas.lifted && { lifted: areas.lifted.filter(stays) }),
    }));
  }

  /** Adds a plot for each player who lacks one. Hosts need none, and a plot never covers another area. */
  private withPlotsFor(players: Player[], areas: StoredAreas): StoredAreas {
    const { list, plots, lifted = [], withoutPlot = [] } = areas;
    if (!plots) return areas;
    const taken = [...list, ...lifted];
    const housed = new Set(holdersOf(taken));
    const waiting = [...new Set(players.flatMap(({ id, host }) => (host || housed.has(id) ? [] : id)))];
    if (waiting.length === 0) return areas;
    const others = withoutPlot.filter((id) => this.members.has(id) && !waiting.includes(id));
    const added: Area[] = [];
    for (const box of plotsFrom(plots, this.size, LIMITS.plots)) {
      if (this.isFree(box, taken)) added.push(this.newArea(box, waiting.splice(0, 1), true));
      if (waiting.length === 0) break;
    }
    return { ...areas, list: [...list, ...added], withoutPlot: [...others, ...waiting] };
  }

  private isFree(box: Box, areas: Area[]): boolean {
    return !areas.some((area) => boxesOverlap(area.box, box, this.size));
  }

  private withPresentNames(area: Area): Area {
    const names = area.names.map((name, index) => this.members.player(area.playerIds[index])?.name ?? name);
    return { ...area, names };
  }

  private newArea(box: Box, playerIds: string[], plot: boolean): Area {
    const names = playerIds.slice(0, NAMED).map((id) => this.members.known(id)?.name ?? 'someone');
    return { id: randomKey(ID_LENGTH), box: fitted(box, this.size), playerIds, names, plot };
  }

  private get size(): Size {
    return this.ledger.engine.status.size;
  }

  private async update(change: (areas: StoredAreas) => StoredAreas | null): Promise<void> {
    const isChanged = await this.document.update((areas) => {
      const next = change(areas);
      return isDeepStrictEqual(next, areas) ? null : next;
    });
    if (isChanged) this.changed();
  }
}

function holdersOf(areas: Area[]): string[] {
  return areas.flatMap(({ plot, playerIds }) => (plot ? playerIds : []));
}

/** Takes the areas that pass the test off the list, and remembers the plots among them. */
function lift(areas: StoredAreas, test: (area: Area) => boolean): StoredAreas {
  const { list, lifted = [] } = areas;
  return {
    ...areas,
    list: list.filter((area) => !test(area)),
    lifted: [...lifted, ...list.filter((area) => area.plot && test(area))],
  };
}

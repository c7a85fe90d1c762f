import type { Algorithm } from '../algorithms/algorithm.ts';
import type { ScoreSample } from '../protocol/model.ts';
import { samplingScale } from './graph-axis.ts';

/** There are few samples, since every spectator fetches them again and again. */
const MOST_SAMPLES = 64;

type Scored = Pick<Algorithm, 'format' | 'scores'>;

/** Samples the cells of each colour over a timeline of any length. A universe without colours costs nothing. */
export class ScoreLog {
  constructor(private kept: ScoreSample[] = []) {}

  /** Samples that lie before `start` or ahead, as after a rewind, are dropped. */
  sample(start: number, generation: number, universe: Scored): void {
    if (this.isIdle(universe)) return;
    this.kept = this.kept.filter(([at]) => at >= start && at < generation);
    const [[first] = [generation]] = this.kept;
    const spacing = (generation - first) / MOST_SAMPLES;
    if (generation - (this.kept.at(-1)?.[0] ?? Number.NEGATIVE_INFINITY) < spacing) return;
    this.kept.push(sampleOf(generation, universe));
    if (this.kept.length > MOST_SAMPLES) this.dropMostCrowded();
  }

  /** The samples so far. The last is always the present. */
  samples(generation: number, universe: Scored): ScoreSample[] | undefined {
    if (this.isIdle(universe)) return undefined;
    return [...this.kept.filter(([at]) => at < generation), sampleOf(generation, universe)];
  }

  private isIdle({ format }: Scored): boolean {
    return format.kind !== 'colours' && this.kept.length === 0;
  }

  private dropMostCrowded(): void {
    const { kept } = this;
    const placeOf = samplingScale(kept[0][0], kept[kept.length - 1][0]);
    const gaps = kept.slice(2).map(([at], before) => placeOf(at) - placeOf(kept[before][0]));
    kept.splice(1 + gaps.indexOf(Math.min(...gaps)), 1);
  }
}

function sampleOf(generation: number, { scores }: Scored): ScoreSample {
  return [generation, ...scores.slice(0, scores.findLastIndex(Boolean) + 1)];
}

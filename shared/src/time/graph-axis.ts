/** Places numbers from `first` to `last` between 0 and 1. */
export interface Axis {
  readonly isLogarithmic: boolean;
  shareOf(value: number): number;
  valueAt(share: number): number;
}

/** A logarithmic axis counts from `first`, since a timeline may start at any generation. */
export function axisOver(first: number, last: number, isLogarithmic: boolean): Axis {
  const [forth, back] = isLogarithmic ? [Math.log1p, Math.expm1] : [Number, Number];
  const length = forth(Math.max(1, last - first));
  return {
    isLogarithmic,
    shareOf: (value) => forth(Math.max(0, value - first)) / length,
    valueAt: (share) => first + back(share * length),
  };
}

/** The share of the samples that are spread for the logarithmic axis. */
const LOGARITHMIC_SAMPLES = 0.25;

/** Samples that are evenly spaced by this measure, from 0 to 1, suit both kinds of axis. */
export function samplingScale(first: number, last: number): (generation: number) => number {
  const [linear, logarithmic] = [axisOver(first, last, false), axisOver(first, last, true)];
  return (at) =>
    (1 - LOGARITHMIC_SAMPLES) * linear.shareOf(at) + LOGARITHMIC_SAMPLES * logarithmic.shareOf(at);
}

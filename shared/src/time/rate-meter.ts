/** How fast a number has lately grown, also if it moves in rare jumps. */
export class RateMeter {
  /** A sample for each time that the value grew. The first is the last one from before the window, if any. */
  private readonly samples: { time: number; value: number }[] = [];

  constructor(private readonly windowMs: number) {}

  /** 0 until it has grown. If it falls, the measuring starts again. */
  perSecond(time: number, value: number): number {
    const { samples } = this;
    if (value < (samples.at(-1)?.value ?? 0)) samples.length = 0;
    if (value !== samples.at(-1)?.value) samples.push({ time, value });
    while (samples.length > 2 && samples[1].time <= time - this.windowMs) samples.shift();
    const [first] = samples;
    return time > first.time ? ((value - first.value) * 1000) / (time - first.time) : 0;
  }
}

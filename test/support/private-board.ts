import { PrivateBoard } from '../../client/src/board/private/private-board.ts';
import type { OpenPort } from '../../client/src/board/private/private-port.ts';
import { type Opening, PrivateUniverse } from '../../client/src/board/private/private-universe.ts';
// Loaded now, as a fake clock would not wait for it.
import '../../client/src/board/private/private-files.ts';
import { invoke } from '../../shared/src/remote.ts';
import { type FakeClock, Wire } from './fake-clock.ts';

/** A private board as the page has it: behind messages that are cloned and take time. */
export function openPrivateBoard(clock: FakeClock, opening: Opening = {}): Promise<PrivateBoard> {
  const openPort: OpenPort = (report) => {
    const [to, from] = [new Wire(clock, 1), new Wire(clock, 1)];
    const universe = new PrivateUniverse(clock, (message) => {
      const copy = structuredClone(message);
      from.send(() => report(copy));
    });
    return {
      async call(call) {
        await new Promise<void>((arrive) => to.send(arrive));
        const answer = async (): Promise<unknown> =>
          structuredClone(await invoke(universe, structuredClone(call)));
        return answer().finally(() => new Promise<void>((arrive) => from.send(arrive)));
      },
      close: () => to.block(true),
    };
  };
  return clock.until(PrivateBoard.open(async () => opening, { name: 'Private', colour: 0, openPort }));
}

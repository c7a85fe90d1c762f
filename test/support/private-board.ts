import { PrivateBoard } from '../../client/src/board/private/private-board.ts';
import type { OpenPort } from '../../client/src/board/private/private-port.ts';
import {
  type Opening,
  type PrivateReport,
  PrivateUniverse,
} from '../../client/src/board/private/private-universe.ts';
// Loaded now, as a fake clock would not wait for it.
import '../../client/src/board/private/private-files.ts';
import { invoke } from '../../shared/src/remote.ts';
import { type MessagePipe, openChannel } from '../../shared/src/worker-channel.ts';
import { type FakeClock, Wire } from './fake-clock.ts';

/** The two ends of a worker, and the wire on which each sends. */
function fakePipes(clock: FakeClock): { pipes: MessagePipe[]; wires: Wire[] } {
  const wires = [new Wire(clock, 1), new Wire(clock, 1)];
  const receivers: ((message: unknown) => void)[] = [];
  const pipes = wires.map<MessagePipe>((wire, end) => ({
    post(message) {
      const copy = structuredClone(message);
      wire.send(() => receivers[1 - end](copy));
    },
    listen(receive) {
      receivers[end] = receive;
    },
  }));
  return { pipes, wires };
}

/** A private board as the page has it: behind messages that are cloned and take time. */
export function openPrivateBoard(clock: FakeClock, opening: Opening = {}): Promise<PrivateBoard> {
  const openPort: OpenPort = (report) => {
    const { pipes, wires } = fakePipes(clock);
    const inWorker = openChannel(pipes[0], (call) => invoke(universe, call));
    const universe = new PrivateUniverse(clock, (message) => {
      void inWorker.send({ method: 'report', parameters: [message] });
    });
    const inPage = openChannel(pipes[1], ({ parameters }) => report(parameters[0] as PrivateReport));
    return { call: inPage.send, close: () => wires[1].block(true) };
  };
  return clock.until(PrivateBoard.open(async () => opening, { name: 'Private', colour: 0, openPort }));
}

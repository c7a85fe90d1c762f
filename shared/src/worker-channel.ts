import { createBirpc } from 'birpc';
import { Cells } from './cells/cells.ts';
import { type Fault, fromFault, Refusal, toFault } from './refusal.ts';
import type { Call } from './remote.ts';

/** Either end of a worker, in Node or in a browser. */
export interface MessagePipe {
  post(message: unknown): void;
  listen(receive: (message: unknown) => void): void;
}

/** Calls to the other end of a pipe. They start there in the order in which they are made. */
export interface Channel {
  send(call: Call): Promise<unknown>;
  /** Refuses the calls that are waiting, and all later ones. */
  end(cause: Fault): void;
}

interface Ends {
  answer(call: Call): unknown;
}

/** A clone loses its classes, so a message travels with a note of the values that had one. */
interface Parcel {
  /** `e` is where birpc puts an error. */
  message: { e?: unknown };
  cells: Set<Cells>;
  fault?: Fault;
}

export function openChannel({ post, listen }: MessagePipe, answer: Ends['answer'] = () => {}): Channel {
  const rpc = createBirpc<Ends, Ends>(
    { answer },
    { post, on: (receive) => void listen(receive), serialize: pack, deserialize: unpack, timeout: -1 },
  );
  let ended: Fault | undefined;
  return {
    send: (call) => (ended ? Promise.reject(fromFault(ended)) : rpc.answer(call)),
    end(cause) {
      ended ??= cause;
      rpc.$close(fromFault(ended));
    },
  };
}

function pack(message: Parcel['message']): Parcel {
  const cells = new Set<Cells>();
  const search = (value: unknown): void => {
    if (value instanceof Cells) cells.add(value);
    else if (Array.isArray(value)) value.forEach(search);
    else if (value?.constructor === Object) Object.values(value).forEach(search);
  };
  search(message);
  return { message, cells, fault: message.e instanceof Refusal ? toFault(message.e) : undefined };
}

function unpack({ message, cells, fault }: Parcel): unknown {
  // Cloning keeps identity, so these are the very objects that the message holds.
  for (const clone of cells) Cells.revive(clone);
  return fault ? { ...message, e: fromFault(fault) } : message;
}

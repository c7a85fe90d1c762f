import { COMMANDS, type Command, parseCommand, type RateKind } from '@colife/shared/protocol/commands.ts';
import type { Reply } from '@colife/shared/protocol/events.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { AsJob } from '../memory/requester.ts';
import type { Session } from '../room/room.ts';
import type { EditReceipts } from './edit-receipts.ts';
import type { Metrics } from './metrics.ts';
import { type Rate, RateLimit } from './rate-limit.ts';

const IN_FLIGHT = 1024;
/** Three times the longest honest text, a stroke far from the origin. */
const TEXT_LENGTH = 32_768;
const OVERSIZE_TEXT = 'oversize-text';

/**
 * socket.io parses whatever it is sent, and a megabyte of brackets would hold up every room. engine.io
 * shows each packet first, so such a text can be swapped for one that only earns its refusal.
 */
export function replaceOversizeText(packet: { data?: unknown }): void {
  if (typeof packet.data !== 'string' || packet.data.length <= TEXT_LENGTH) return;
  const typeAndAnswerId = /^\d{1,16}/.exec(packet.data)?.[0] ?? '';
  packet.data = `${typeAndAnswerId}["${OVERSIZE_TEXT}"]`;
}

/** For one person in one room, over all their tabs and reconnections. */
const RATES: Record<RateKind, Rate> = {
  edits: { what: 'edits', points: 1000, seconds: 5 },
  moves: { what: 'moves of the view and the pointer', points: 600, seconds: 5 },
  queries: { what: 'queries', points: 150, seconds: 5 },
  proposals: { what: 'proposals and votes', points: 300, seconds: 5 },
  chat: { what: 'chat lines', points: 20, seconds: 10 },
  upkeep: { what: 'changes of names, settings and snapshots', points: 60, seconds: 10 },
};

/** A new token is a new person, so an address has a limit too: this many people's worth. */
const PEOPLE_PER_ADDRESS = 10;
/** An edit counts once more for each of these. */
const EDIT_BYTES_PER_POINT = 16_384;

export interface Sender {
  person: string;
  address: string;
}

export class CommandRates {
  private readonly limits = {} as Record<RateKind, { person: RateLimit; address: RateLimit }>;

  constructor({ rateScale, addressLimit }: { rateScale: number; addressLimit: number }) {
    const addressScale = addressLimit > 0 ? rateScale * Math.max(PEOPLE_PER_ADDRESS, addressLimit / 10) : 0;
    for (const [kind, rate] of Object.entries(RATES)) {
      this.limits[kind as RateKind] = {
        person: new RateLimit(rate, rateScale),
        address: new RateLimit({ ...rate, what: `${rate.what} from your address` }, addressScale),
      };
    }
  }

  /** Calls that pass resolve in the order in which they were made. */
  async spend({ person, address }: Sender, command: Command): Promise<void> {
    const { rate } = COMMANDS[command.name];
    if (!rate) return;
    const limits = this.limits[rate];
    const bytes = command.name === 'edit' ? command.payload.change.length : 0;
    const cost = 1 + Math.floor(bytes / EDIT_BYTES_PER_POINT);
    await limits.person.spend(person, cost);
    await limits.address.spend(address, cost);
  }
}

function tooLarge(limit: string): Refusal {
  return new Refusal('too-large', `The message is too large: the limit is ${limit}.`);
}

/** The one way from a socket into a room: it validates, limits, catches and answers every command. */
export function commandListener(
  session: Session,
  receipts: EditReceipts,
  sender: Sender,
  asJob: AsJob,
  rates: CommandRates,
  metrics: Metrics,
): (name: unknown, ...rest: unknown[]) => void {
  let inFlight = 0;

  async function carryOut(name: unknown, payload: unknown): Promise<unknown> {
    if (name === OVERSIZE_TEXT) throw tooLarge(`${grouped(TEXT_LENGTH)} characters of text`);
    const command = parseCommand(name, payload);
    if (command.name === 'ack') return session.handle(command);
    if (command.name === 'edit' && command.payload.change.length > LIMITS.messageBytes) {
      throw tooLarge(`${grouped(LIMITS.messageBytes)} bytes`);
    }
    if (inFlight >= IN_FLIGHT) {
      throw new Refusal('busy', `Too many commands await their answers: the limit is ${grouped(IN_FLIGHT)}.`);
    }
    inFlight++;
    try {
      await rates.spend(sender, command);
      const handle = async (): Promise<unknown> => session.handle(command, asJob);
      const editId = command.name === 'edit' && command.payload.id;
      return await (editId ? receipts.once(session.playerId, editId, handle) : handle());
    } finally {
      inFlight--;
    }
  }

  return (name, ...rest) => {
    const answer = typeof rest.at(-1) === 'function' ? (rest.pop() as (reply: Reply) => void) : undefined;
    carryOut(name, rest[0]).then(
      (value) => {
        if (value instanceof Uint8Array) metrics.bytesSent += value.length;
        answer?.({ value: value ?? null });
      },
      (error) => {
        const fault = metrics.refused(error);
        answer?.({ error: fault });
      },
    );
  };
}

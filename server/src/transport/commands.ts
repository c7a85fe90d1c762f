import { parseCommand } from '@colife/shared/protocol/commands.ts';
import type { Reply } from '@colife/shared/protocol/events.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { Session } from '../room/room.ts';
import type { CommandRates, Sender } from './command-rates.ts';
import type { EditReceipts } from './edit-receipts.ts';
import type { Metrics } from './metrics.ts';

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

function tooLarge(limit: string): Refusal {
  return new Refusal('too-large', `The message is too large: the limit is ${limit}.`);
}

/** The one way from a socket into a room: it validates, limits, catches and answers every command. */
export function commandListener(
  session: Session,
  receipts: EditReceipts,
  sender: Sender,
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
      const handle = async (): Promise<unknown> => session.handle(command);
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

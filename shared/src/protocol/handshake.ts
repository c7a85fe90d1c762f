import * as v from 'valibot';
import { Refusal } from '../refusal.ts';
import { colour, fields, flag, reference, textLine, validate, wholeNumber } from './fields.ts';
import { LIMITS, PROTOCOL_VERSION } from './limits.ts';

const versionSchema = fields({ protocol: wholeNumber(0, Number.MAX_SAFE_INTEGER) });

const handshakeSchema = fields({
  /** The secret that makes two connections one person. */
  token: reference,
  name: v.optional(textLine(LIMITS.nameLength)),
  colour: v.optional(colour),
  spectate: v.optional(flag, false),
  /** This spectator would take the broadcast if the room is crowded. */
  broadcast: v.optional(flag),
  hostKey: v.optional(reference),
});

/** Sent as socket.io's `auth`, with `protocol`. The query names the room: `room=ID` or `watch=WATCH_ID`. */
export type Handshake = v.InferOutput<typeof handshakeSchema>;

export function parseHandshake(auth: unknown): Handshake {
  const { protocol } = validate(versionSchema, auth, 'handshake');
  const versions = `It speaks protocol ${protocol}, and the server ${PROTOCOL_VERSION}.`;
  if (protocol < PROTOCOL_VERSION) throw new Refusal('client-too-old', `This client is too old. ${versions}`);
  if (protocol > PROTOCOL_VERSION) throw new Refusal('client-too-new', `This client is too new. ${versions}`);
  return validate(handshakeSchema, auth, 'handshake');
}

// A client that costs the server what joinRoom does, but computes no cells, so that thousands fit in a process.

import type { View } from '@colife/shared/cells/tile-window.ts';
import { ACK_DELAY_MS, ACK_WEIGHT, frameWeight } from '@colife/shared/protocol/frame.ts';
import { PROTOCOL_VERSION } from '@colife/shared/protocol/limits.ts';
import type { FeedMode } from '@colife/shared/protocol/model.ts';
import { io, type Socket } from 'socket.io-client';

export interface Seat {
  roomId: string;
  view: View;
  mode: FeedMode;
  spectate: boolean;
}

function acknowledgeFrames(socket: Socket): void {
  let frames = 0;
  let weight = 0;
  let timer: NodeJS.Timeout | undefined;
  const acknowledge = (): void => {
    clearTimeout(timer);
    timer = undefined;
    weight = 0;
    socket.emit('ack', frames);
  };
  socket.on('frame', (frame: string | Uint8Array) => {
    frames++;
    weight += frameWeight(typeof frame === 'string' ? Buffer.from(frame, 'base64') : frame);
    if (weight >= ACK_WEIGHT) acknowledge();
    else timer ??= setTimeout(acknowledge, ACK_DELAY_MS);
  });
}

/** Parsing every player's pointers for every other would hold up the real clients in the same process. */
function leavePointersUnread(packet: { data?: unknown }): void {
  if (typeof packet.data === 'string' && packet.data.startsWith('2["pointers"'))
    packet.data = '2["pointers"]';
}

/** Without a seat, as for the baseline, it only listens. */
export async function joinLightly(url: string, seat: Seat | null): Promise<Socket> {
  const socket = io(url, {
    query: seat ? { room: seat.roomId } : {},
    auth: {
      protocol: PROTOCOL_VERSION,
      token: crypto.randomUUID(),
      spectate: seat?.spectate,
    },
    transports: ['websocket'],
    forceNew: true,
    reconnection: false,
  });
  socket.io.engine.on('packet', leavePointersUnread);
  if (seat) acknowledgeFrames(socket);
  await new Promise((resolve, reject) =>
    socket.on('connect', () => resolve(null)).on('connect_error', reject),
  );
  if (seat) {
    await Promise.all([
      socket.emitWithAck('feed', { mode: seat.mode }),
      socket.emitWithAck('view', seat.view),
    ]);
  }
  return socket;
}

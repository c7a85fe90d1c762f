import type { Fault, RefusalCode } from '@colife/shared/refusal.ts';
import type { OpenTransport, Transport, TransportListener } from './transport.ts';

/** The room or the address has too many sockets. */
const CROWDED: ReadonlySet<RefusalCode> = new Set(['full', 'too-fast']);

/** Sockets for as long as one is to be had. Once the broadcast has been reached, later tries go straight to it. */
export function socketsElseBroadcast(
  openSocket: OpenTransport,
  loadBroadcast: () => Promise<OpenTransport>,
): OpenTransport {
  let reached: OpenTransport | null = null;
  let tries = 0;
  return (handshake, timeoutMs, listener) => {
    if (reached) return reached(handshake, timeoutMs, listener);
    const isFirst = tries++ === 0;
    let transport: Transport | null;
    let openBroadcast: OpenTransport | null = null;
    let [welcomed, closed] = [false, false];
    const noting: TransportListener = {
      ...listener,
      event(name, payload) {
        if (name === 'welcome') [welcomed, reached] = [true, openBroadcast];
        listener.event(name, payload);
      },
    };
    const lost = async (fault: Fault): Promise<void> => {
      transport = null;
      // Far past its limit, an address is refused without a reason. Later that is more likely a broken line.
      const isRefused = CROWDED.has(fault.code) || (isFirst && fault.code === 'offline');
      if (!welcomed && isRefused) openBroadcast = await loadBroadcast().catch(() => null);
      if (closed) return;
      if (openBroadcast) transport = openBroadcast(handshake, timeoutMs, noting);
      else listener.lost(fault);
    };
    transport = openSocket({ ...handshake, broadcast: true }, timeoutMs, { ...noting, lost });
    return {
      send: (...command) => transport?.send(...command),
      close() {
        closed = true;
        transport?.close();
      },
    };
  };
}

import type { Fault, RefusalCode } from '@colife/shared/refusal.ts';
import type { Link, LinkListener, OpenLink } from './link.ts';

/** The room or the address has too many sockets. */
const CROWDED: ReadonlySet<RefusalCode> = new Set(['full', 'too-fast']);

/** Sockets for as long as one is to be had. Once the broadcast has been reached, later links go straight to it. */
export function socketsElseBroadcast(openSocket: OpenLink, loadBroadcast: () => Promise<OpenLink>): OpenLink {
  let reached: OpenLink | null = null;
  let tries = 0;
  return (handshake, timeoutMs, listener) => {
    if (reached) return reached(handshake, timeoutMs, listener);
    const isFirst = tries++ === 0;
    let link: Link | null;
    let openBroadcast: OpenLink | null = null;
    let [welcomed, closed] = [false, false];
    const noting: LinkListener = {
      ...listener,
      event(name, payload) {
        if (name === 'welcome') [welcomed, reached] = [true, openBroadcast];
        listener.event(name, payload);
      },
    };
    const lost = async (fault: Fault): Promise<void> => {
      link = null;
      // Far past its limit, an address is refused without a reason. Later that is more likely a broken line.
      const isRefused = CROWDED.has(fault.code) || (isFirst && fault.code === 'offline');
      if (!welcomed && isRefused) openBroadcast = await loadBroadcast().catch(() => null);
      if (closed) return;
      if (openBroadcast) link = openBroadcast(handshake, timeoutMs, noting);
      else listener.lost(fault);
    };
    link = openSocket({ ...handshake, broadcast: true }, timeoutMs, { ...noting, lost });
    return {
      send: (...command) => link?.send(...command),
      close() {
        closed = true;
        link?.close();
      },
    };
  };
}

import type { EventName, Events } from '@colife/shared/protocol/events.ts';
import type { Fault } from '@colife/shared/refusal.ts';
import type { Multicast, Peer } from '../../feed/peer.ts';
import type { KeyKind, RoomRecords } from '../ledger/room-records.ts';

/** Frames and pointers hold nothing that a person wrote, and a rule file was masked as it came in. */
const WITHOUT_TEXT: ReadonlySet<EventName> = new Set(['frame', 'pointers', 'ruleFile']);

/** A connection as the room holds it: whatever is sent to it passes the mask. */
export class MaskedPeer implements Peer {
  constructor(
    readonly bare: Peer,
    readonly reader: KeyKind,
    private readonly records: RoomRecords,
  ) {}

  send<Name extends EventName>(event: Name, payload: Events[Name]): void {
    this.bare.send(event, this.shown(event, payload));
  }

  close(fault: Fault): void {
    this.bare.close(fault);
  }

  shown<Name extends EventName>(event: Name, payload: Events[Name]): Events[Name] {
    return WITHOUT_TEXT.has(event) ? payload : this.records.mask.hide(payload, this.reader);
  }
}

/** A multicast to masked peers. Peers that are shown the same text still share one encoding. */
export function maskedMulticast(multicast: Multicast): Multicast {
  return (peers, event, payload) => {
    const shownTo = new Map<KeyKind, typeof payload>();
    const groups = new Map<typeof payload, Peer[]>();
    for (const peer of peers as MaskedPeer[]) {
      const shown = shownTo.get(peer.reader) ?? peer.shown(event, payload);
      shownTo.set(peer.reader, shown);
      const group = groups.get(shown) ?? [];
      groups.set(shown, group);
      group.push(peer.bare);
    }
    for (const [shown, group] of groups) multicast(group, event, shown);
  };
}

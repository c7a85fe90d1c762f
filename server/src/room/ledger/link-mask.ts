// Keeps a room's keys from those who came by a weaker one. Text is stored as it was written, and masked
// on its way out, so this also covers what was stored earlier. It takes whole values and looks at every
// string in them, so a new field needs no thought. It stands at each way out of a room:
//
//   events and answers on a socket   people/masked-peer.ts, people/session.ts
//   the broadcast                    feed/broadcast/broadcaster.ts
//   HTTP answers, files and forks    `inRoom` in transport/room-routes.ts
//   the lobby and link previews      directory/lobby.ts, transport/link-preview.ts
import { Refusal } from '@colife/shared/refusal.ts';
import { LRUCache } from 'lru-cache';
import type { KeyKind, RoomKeys } from '../../store/records.ts';
import { withoutJoinCodes } from '../join-code.ts';
import { HOST_KEY_LENGTH, HOST_KEY_MARK, hashKey, KEY_CHARACTER, KEY_LENGTH } from '../keys.ts';

const STRONGEST_FIRST: KeyKind[] = ['host', 'room', 'watch', 'view'];
const STAND_INS: Record<KeyKind, string> = {
  host: '[host link]',
  room: '[player link]',
  watch: '[watch link]',
  view: '[view link]',
};

/** A length limit may have cut a link short, so this much of an id counts as the id. Less leaves 65 bits unknown. */
const PART_LENGTH = 12;
const HAS_PART = new RegExp(`${KEY_CHARACTER}{${PART_LENGTH}}`, 'i');
const RUN = new RegExp(`${KEY_CHARACTER}{${PART_LENGTH},}`, 'g');
const WORD = /[!-~]+/g;

/** What gives a link away, whichever room it leads to. */
const LINK_FORMS: Partial<Record<KeyKind, RegExp>> = {
  host: new RegExp(`(host(=|%3d)|${HOST_KEY_MARK})${KEY_CHARACTER}{${PART_LENGTH}}`),
  room: new RegExp(`(/|%2f)r(ooms)?(/|%2f)${KEY_CHARACTER}{${KEY_LENGTH}}`),
  watch: new RegExp(`(/|%2f)watch(/|%2f)${KEY_CHARACTER}{${KEY_LENGTH}}`),
};

/** A host key without the mark is known only by its hash, so it is sought only this near to either end of a run. */
const HOST_KEY_MARGIN = 8;
const REMEMBERED_CHARACTERS = 100_000;

export class LinkMask {
  /** Every id that the room has had, and for `host` their hashes, with spaces between. */
  private readonly ids: Record<KeyKind, string>;
  private readonly hostKeyHash: string;
  /** Each of a crowd's welcomes has the same hundred lines of chat. */
  private kindsOfWords: LRUCache<string, KeyKind> | undefined;

  constructor({ id, playId, watchId, viewId, hostKeyHash, replaced = [] }: RoomKeys) {
    this.ids = { host: hostKeyHash, room: `${id} ${playId ?? ''}`, watch: watchId, view: viewId };
    this.hostKeyHash = hostKeyHash;
    for (const key of replaced) this.ids[key.kind] += ` ${key.id}`;
  }

  /** The value as someone with that kind of key may see it. What needs no mask is not copied. */
  hide<Value>(value: Value, reader: KeyKind): Value {
    if (reader === 'host') return value;
    if (typeof value === 'string') return this.hideInText(value, reader) as Value;
    if (typeof value !== 'object' || value === null || ArrayBuffer.isView(value)) return value;
    let copy: Value | undefined;
    for (const name of Object.keys(value) as (keyof Value)[]) {
      const shown = this.hide(value[name], reader);
      if (Object.is(shown, value[name])) continue;
      copy ??= (Array.isArray(value) ? [...value] : { ...value }) as Value;
      copy[name] = shown;
    }
    return copy ?? value;
  }

  /** A refusal may quote a name or a title. */
  hideInError(error: unknown, reader: KeyKind): unknown {
    if (!(error instanceof Refusal)) return error;
    const message = this.hide(error.message, reader);
    return message === error.message ? error : new Refusal(error.code, message);
  }

  private hideInText(written: string, reader: KeyKind): string {
    const text = reader === 'room' ? written : withoutJoinCodes(written, this.hostKeyHash);
    if (!HAS_PART.test(text)) return text;
    return text.replace(WORD, (word) => {
      if (!HAS_PART.test(word)) return word;
      this.kindsOfWords ??= new LRUCache({
        maxSize: REMEMBERED_CHARACTERS,
        sizeCalculation: (_, key) => key.length,
        memoMethod: (key) => this.strongestKeyIn(key),
      });
      const kind = this.kindsOfWords.memo(word.toLowerCase());
      return STRONGEST_FIRST.indexOf(kind) < STRONGEST_FIRST.indexOf(reader) ? STAND_INS[kind] : word;
    });
  }

  /** A word without any counts as the weakest kind, which everyone may see. */
  private strongestKeyIn(word: string): KeyKind {
    const runs = word.match(RUN) ?? [];
    const holds = (kind: KeyKind): boolean =>
      LINK_FORMS[kind]?.test(word) ||
      runs.some((run) => (kind === 'host' ? hasHostKey : hasPartOf)(run, this.ids[kind]));
    return STRONGEST_FIRST.find((kind) => kind === 'view' || holds(kind)) ?? 'view';
  }
}

function hasPartOf(run: string, ids: string): boolean {
  for (let at = 0; at + PART_LENGTH <= run.length; at++)
    if (ids.includes(run.slice(at, at + PART_LENGTH))) return true;
  return false;
}

function hasHostKey(run: string, hashes: string): boolean {
  const last = run.length - HOST_KEY_LENGTH;
  for (let at = 0; at <= last; at++) {
    const isNearEnd = Math.min(at, last - at) <= HOST_KEY_MARGIN;
    if (isNearEnd && hashes.includes(hashKey(run.slice(at, at + HOST_KEY_LENGTH)))) return true;
  }
  return false;
}

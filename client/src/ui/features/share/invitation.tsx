// The quick ways in for players: a link, a QR code, and a code to type.

import { useSignal } from '@preact/signals';
import { Keyboard } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { useRoom } from '../../board/room-view-model.ts';
import { postJson } from '../../common/api.ts';
import { Form, Submit } from '../../common/fields.tsx';
import { LinkRow } from '../../common/link-row.tsx';
import { hostKeyOf } from '../../common/storage.ts';
import { QrCode } from './qr-code.tsx';
import './invitation.css';

interface Given {
  code: string;
  until: number;
}

/** By room. A new code would end the one that people are typing, so the page shows the same again. */
const givenCodes = new Map<string, Given>();

export function Invitation(): JSX.Element {
  const path = `/r/${useRoom().address.id}`;
  return (
    <div class="stack">
      <JoinCode />
      <LinkRow label="Player link" hint="Whoever has it can join." path={path} />
      <QrCode paths={{ Players: path }} />
    </div>
  );
}

export function JoinCode(): JSX.Element | null {
  const { address, api, self } = useRoom();
  const changes = useSignal(0);
  const given = givenCodes.get(address.id);
  const remainingMs = (given?.until ?? 0) - Date.now();
  useEffect(() => {
    const timer = given && setTimeout(() => changes.value++, remainingMs);
    return () => clearTimeout(timer);
  }, [changes.value]);
  if (!self.value.host) return null;
  const ask = async (): Promise<void> => {
    const answer = await postJson<{ code: string; remainingMs: number }>(
      `${api}/code`,
      {},
      hostKeyOf(address.id),
    );
    givenCodes.set(address.id, { code: answer.code, until: Date.now() + answer.remainingMs });
    changes.value++;
  };
  if (!given || remainingMs <= 0) {
    return (
      <Form onSubmit={ask}>
        <Submit label="Show a join code" icon={Keyboard} />
      </Form>
    );
  }
  return (
    <div class="join-code">
      <p>
        Go to <b>{location.host}/join</b> and type
      </p>
      <output aria-label="Join code">{given.code.replace(/^.{4}/, '$& ')}</output>
      <small>It works until {new Date(given.until).toLocaleTimeString([], { timeStyle: 'short' })}.</small>
    </div>
  );
}

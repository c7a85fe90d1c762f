// What people come to do: play, learn, build and watch.

import type { StartName } from '@colife/shared/pattern/starts.ts';
import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { useSignal } from '@preact/signals';
import { Eye, GraduationCap, type LucideIcon, Pencil, Swords } from 'lucide-preact';
import type { ComponentChildren, JSX } from 'preact';
import { Button } from '../../board/buttons.tsx';
import { Dialog } from '../../common/dialog.tsx';
import { Field, Form, Submit } from '../../common/fields.tsx';
import { GameForm, USUAL_CHALLENGE } from '../../features/host/game-form.tsx';
import { openClass, openDuel } from '../play/game-rooms.ts';
import './offers.css';

export function Offers({ onNewRoom }: { onNewRoom(start?: StartName): void }): JSX.Element {
  const setsChallenge = useSignal(false);
  return (
    <div class="offers">
      <Offer
        icon={Swords}
        title="Play"
        text="Place cells in secret, then watch your colour fight for the board."
      >
        <Form
          class="stack"
          onSubmit={(answers) => openDuel(answers.text('against') as 'computer' | 'friends')}
        >
          <Submit label="Play the computer" class="primary" name="against" value="computer" />
          <Submit label="Duel with friends" name="against" value="friends" />
        </Form>
      </Offer>
      <Offer
        icon={GraduationCap}
        title="Learn"
        text="Ten short challenges, from one step to stopping a glider."
      >
        <a class="button" href="/learn">
          Take the course
        </a>
        <Button label="Set a challenge for a class" run={() => (setsChallenge.value = true)} />
      </Offer>
      <Offer icon={Pencil} title="Build" text="Draw in one universe together, with every tool and any rule.">
        <Button label="New room" run={onNewRoom} />
        <a class="button" href="/solo">
          Play alone
        </a>
      </Offer>
      <Offer icon={Eye} title="Watch" text="See what others are making, and runs that last for days.">
        <a class="button" href="#rooms">
          See the rooms
        </a>
        <Button label="Start a channel of soups" run={() => onNewRoom('soups')} />
      </Offer>
      {setsChallenge.value && (
        <Dialog title="A challenge for a class" onClose={() => (setsChallenge.value = false)}>
          <GameForm
            initial={{ game: USUAL_CHALLENGE, brief: '' }}
            onSubmit={(choice, answers) =>
              openClass({ ...choice, name: answers.text('name') || 'A challenge' })
            }
          >
            <Field label="Room name" name="name" maxLength={LIMITS.titleLength} placeholder="Optional" />
            <Submit label="Create room" class="primary large" />
          </GameForm>
        </Dialog>
      )}
    </div>
  );
}

interface OfferProps {
  icon: LucideIcon;
  title: string;
  text: string;
  children: ComponentChildren;
}

function Offer({ icon: Icon, title, text, children }: OfferProps): JSX.Element {
  return (
    <section aria-label={title}>
      <h2>
        <Icon /> {title}
      </h2>
      <p>{text}</p>
      <div class="stack">{children}</div>
    </section>
  );
}

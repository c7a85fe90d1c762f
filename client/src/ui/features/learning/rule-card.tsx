import { LIMITS } from '@colife/shared/protocol/limits.ts';
import { mayTakePart } from '@colife/shared/protocol/permissions.ts';
import { familyOf, isLoaded, parseRule } from '@colife/shared/rule/loaded-rules.ts';
import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect, useRef } from 'preact/hooks';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Button } from '../../board/buttons.tsx';
import { useRoomIfAny } from '../../board/room-view-model.ts';
import { type Answers, Field, Form, Submit } from '../../common/fields.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { lazy } from '../../common/lazy.tsx';
import { isNewcomer, rememberName, rememberWelcome } from '../../common/storage.ts';
import { ruleNames } from '../../common/wording.ts';
import { INFO_PANEL } from '../info/index.ts';
import './learning.css';

/** The rule in words. On a first visit it also asks for a name. The board stays in use behind it. */
export function RuleCard({ focusesName }: { focusesName: boolean }): JSX.Element {
  const [{ page, state, mayChangeRule }, room] = [useBoardModel(), useRoomIfAny()];
  const { rule } = state.value;
  const asksName = isNewcomer() && room && mayTakePart(room.self.value);
  const card = useRef<HTMLElement>(null);
  useLayoutEffect(() => {
    // A name typed outside the field would run commands. On a touch screen, the keyboard would cover the rule.
    if (focusesName && !matchMedia('(pointer: coarse)').matches)
      card.current?.querySelector('input')?.focus();
  }, []);
  const close = (): void => {
    if (room) rememberWelcome();
    page.card.value = null;
  };
  const takeName = async (answers: Answers): Promise<void> => {
    const name = answers.text('name');
    if (name) await room?.connection.rename(name).then(() => rememberName(name));
    close();
  };
  const changeRule = (): void => {
    close();
    page.panel.value = INFO_PANEL;
  };
  return (
    <section ref={card} class="bar rule-card" aria-label="How it works">
      <header>
        <h2>{ruleNames(rule).join(' · ')}</h2>
        <IconButton icon={X} label="Put the card away" onClick={close} />
      </header>
      {isLoaded(rule) ? <InWords name={rule} /> : <InWordsOnceLoaded name={rule} />}
      <div class="row">
        <Button
          label="Show births and deaths"
          aria-pressed={page.view.fates.value}
          run={() => (page.view.fates.value = !page.view.fates.value)}
        />
        {!asksName && mayChangeRule.value && <Button label="Change…" run={changeRule} />}
      </div>
      {asksName && (
        <Form onSubmit={takeName}>
          <Field
            label="What should the others call you?"
            name="name"
            placeholder={room.self.value.name}
            maxLength={LIMITS.nameLength}
          />
          <Submit label="Done" class="primary" />
        </Form>
      )}
    </section>
  );
}

function InWords({ name }: { name: string }): JSX.Element {
  const rule = parseRule(name);
  return <p>{familyOf(rule).describe(rule).join(' ')}</p>;
}

const InWordsOnceLoaded = lazy(() => import('@colife/shared/rule/rule.ts').then(() => InWords));

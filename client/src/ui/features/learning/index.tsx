import { X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import { useBoardModel } from '../../board/board-view-model.ts';
import { Button } from '../../board/buttons.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { lazy } from '../../common/lazy.tsx';
import { rememberWelcome } from '../../common/storage.ts';

const RuleCard = lazy(async () => (await import('./rule-card.tsx')).RuleCard);

/** A newcomer's first card is a line or two. It leads on to the rule in words, which also asks for a name. */
export function LearningCard(): JSX.Element | null {
  const { page, mayDraw } = useBoardModel();
  const pressedStart = useRef(false);
  if (page.card.value === 'rule') return <RuleCard focusesName={pressedStart.current} />;
  if (!page.card.value) return null;
  const start = (): void => {
    pressedStart.current = true;
    page.card.value = 'rule';
  };
  const close = (): void => {
    rememberWelcome();
    page.card.value = null;
  };
  return (
    <section class="bar notice welcome" aria-label="Welcome">
      <p>
        {mayDraw.value
          ? 'Draw on the board, and see what grows.'
          : 'These cells live and die by a simple rule.'}
      </p>
      <Button label="Get started" tip="How it works, and your name" run={start} />
      <IconButton icon={X} label="Put the card away" onClick={close} />
    </section>
  );
}

const MarkedFates = lazy(async () => (await import('./fates-notice.tsx')).MarkedFates);

export function FatesNotice(): JSX.Element | null {
  return useBoardModel().page.view.fates.value ? <MarkedFates /> : null;
}

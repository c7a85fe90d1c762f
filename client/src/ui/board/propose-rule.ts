import { confirmation } from '../common/confirmation.tsx';
import { ruleName } from '../common/wording.ts';
import type { BoardViewModel } from './board-view-model.ts';

/** Asks first if the change would do something to the cells, since a lone player sees no ballot. */
export async function proposeRule(model: BoardViewModel, asked: string): Promise<unknown> {
  const { picture, state } = model.board;
  const [{ effectOfChange }, { ruleOrFile }] = await Promise.all([
    import('./rule-effect.ts'),
    import('./rule-sources.ts'),
  ]);
  const rule = await ruleOrFile(asked, state.rule);
  const propose = (): Promise<boolean> => model.propose({ kind: 'rule', rule });
  const effect =
    picture.areal || picture.states > 2
      ? effectOfChange(state.rule, rule, picture.scores.some(Boolean))
      : null;
  if (!effect) return propose();
  model.page.dialog.value = confirmation({
    title: `Change the rule to ${ruleName(rule)}?`,
    text: effect,
    verb: 'Change',
    // The dialog must not stay over the ballot.
    confirm: async () => void model.page.attempt(propose),
  });
}

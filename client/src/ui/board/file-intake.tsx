// What the page asks or fetches before it loads or pastes a file.

import { parsePattern, patternTexts } from '@colife/shared/pattern/parse-pattern.ts';
import type { Pattern } from '@colife/shared/pattern/pattern.ts';
import { decodeText } from '@colife/shared/pattern/read/decode-text.ts';
import { takeRuleTexts } from '@colife/shared/pattern/read/rule-texts.ts';
import { finderOf } from '@colife/shared/pattern/rule-files.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import type { DialogBodyProps, DialogContent } from '../common/dialog.tsx';
import { chooseFile } from '../common/file-input.ts';
import { counted, ruleName } from '../common/wording.ts';
import type { BoardViewModel } from './board-view-model.ts';
import { Button, Item } from './buttons.tsx';
import { proposeRule } from './propose-rule.ts';
import { fetchRuleFile, ruleMissingFrom } from './rule-sources.ts';

const MOST_CHUNKS = 2 ** 14;

/** No post is larger. */
const LARGEST_POST_BYTES = 2_000_000;
const LARGEST_UNPACKED_BYTES = 4 * LARGEST_POST_BYTES;

type Take = (file: File) => void;

/**
 * The file to go on with, which has gained its rule file if it lacked one. Null if it was a rule file itself, or if
 * the person is being asked something: their answer then goes to `take`.
 */
export async function takeIn(model: BoardViewModel, file: Blob, take: Take): Promise<Blob | null> {
  if (file.size > LARGEST_POST_BYTES) return file;
  const bytes = await file.arrayBuffer();
  const texts = orRefusal(() => patternTexts(bytes, LARGEST_UNPACKED_BYTES));
  if (texts instanceof Refusal) {
    const rule = ruleIn(bytes);
    if (rule) await model.page.attempt(() => proposeRule(model, rule));
    return rule ? null : file;
  }
  if (texts.length > 1) {
    model.page.dialog.value = patternChoice(texts, take);
    return null;
  }
  const [{ text }] = texts;
  const name = ruleMissingFrom(text);
  if (!name) return file;
  const withRule = (rule: string): File =>
    new File([text, '\n', rule], file instanceof File ? file.name : name);
  const rule = await fetchRuleFile(name, model.board.state.rule);
  if (rule) return withRule(rule);
  model.page.dialog.value = ruleRequest(name, (given) => take(withRule(given)));
  return null;
}

function ruleIn(bytes: ArrayBuffer): string | undefined {
  const limits = { maxBytes: LARGEST_POST_BYTES, maxInflatedBytes: LARGEST_POST_BYTES, maxChunks: 0 };
  const rule = orRefusal(() => takeRuleTexts(decodeText(bytes, limits)).rules[0]);
  return rule instanceof Refusal ? undefined : rule;
}

function ruleRequest(name: string, take: (rule: string) => void): DialogContent {
  const Body = ({ onClose }: DialogBodyProps): JSX.Element => {
    const wrong = useSignal('');
    const read = async (file: File): Promise<void> => {
      const rule = finderOf([ruleIn(await file.slice(0, LARGEST_POST_BYTES + 1).arrayBuffer()) ?? ''])(name);
      wrong.value = rule ? '' : `“${file.name}” is not the rule file of ${name}.`;
      if (!rule) return;
      onClose();
      take(rule);
    };
    const drop = (event: DragEvent): void => {
      // The page would take the file as a change of rule, and forget the pattern.
      event.stopPropagation();
      event.preventDefault();
      if (event.dataTransfer?.files[0]) void read(event.dataTransfer.files[0]);
    };
    useEffect(() => {
      addEventListener('drop', drop, true);
      return () => removeEventListener('drop', drop, true);
    }, []);
    return (
      <div class="stack">
        <p>
          It runs under a rule file, <b>{name}.rule</b>. Choose that file, or drop it here. Golly keeps such
          files in its folder Rules.
        </p>
        {wrong.value && (
          <p class="complaint" role="alert">
            {wrong}
          </p>
        )}
        <div class="row end">
          <Button label="Choose the file" class="primary" data-first-focus run={() => chooseFile(read)} />
        </div>
      </div>
    );
  };
  return { title: 'This pattern needs its rule', Body };
}

function patternChoice(texts: { path: string; text: string }[], take: Take): DialogContent {
  const choices = texts.map(({ path, text }, at) => {
    const pattern = orRefusal(() => parsePattern(text, { maxChunks: MOST_CHUNKS }));
    const isRead = !(pattern instanceof Refusal);
    const name = (isRead && pattern.name) || path || `Pattern ${at + 1}`;
    return { name, about: isRead ? describe(pattern) : pattern.message, file: new File([text], name) };
  });
  const Body = ({ onClose }: DialogBodyProps): JSX.Element => (
    <div class="menu">
      {choices.map(({ name, about, file }, at) => (
        <Item
          key={at}
          label={name}
          tip={about}
          data-first-focus
          run={() => {
            onClose();
            take(file);
          }}
        />
      ))}
    </div>
  );
  return { title: `Which of the ${grouped(texts.length)} patterns?`, Body };
}

function describe({ cells, rule }: Pattern): string {
  return [counted(cells.population(), 'cell'), rule && ruleName(rule)].filter(Boolean).join(', ');
}

function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

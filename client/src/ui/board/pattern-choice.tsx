import { parsePattern, patternTexts } from '@colife/shared/pattern/parse-pattern.ts';
import type { Pattern } from '@colife/shared/pattern/pattern.ts';
import { grouped, Refusal } from '@colife/shared/refusal.ts';
import type { JSX } from 'preact';
import type { DialogBodyProps, DialogContent } from '../common/dialog.tsx';
import { counted, ruleName } from '../common/wording.ts';

const MOST_CHUNKS = 2 ** 14;

/** A dialog that offers each pattern of a post. Null for one pattern, and for none: the reader then says why. */
export function patternChoice(
  bytes: ArrayBuffer,
  maxBytes: number,
  take: (file: File) => void,
): DialogContent | null {
  const texts = orRefusal(() => patternTexts(bytes, maxBytes));
  if (texts instanceof Refusal || texts.length < 2) return null;
  const choices = texts.map(({ path, text }, at) => {
    const pattern = orRefusal(() => parsePattern(text, { maxChunks: MOST_CHUNKS }));
    const isRead = !(pattern instanceof Refusal);
    const name = (isRead && pattern.name) || path || `Pattern ${at + 1}`;
    return { name, about: isRead ? describe(pattern) : pattern.message, file: new File([text], name) };
  });
  const Body = ({ onClose }: DialogBodyProps): JSX.Element => (
    <div class="menu">
      {choices.map(({ name, about, file }, at) => (
        <button
          key={at}
          type="button"
          class="item"
          data-first-focus
          onClick={() => {
            onClose();
            take(file);
          }}
        >
          <span>
            {name} <small>{about}</small>
          </span>
        </button>
      ))}
    </div>
  );
  return { title: `Which of the ${grouped(texts.length)} patterns?`, Body };
}

function describe({ cells, rule }: Pattern): string {
  return [counted(cells.population(), 'cell'), rule && (ruleName(rule) ?? rule)].filter(Boolean).join(', ');
}

function orRefusal<Result>(work: () => Result): Result | Refusal {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) return error;
    throw error;
  }
}

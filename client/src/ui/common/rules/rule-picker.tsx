import { parseRule } from '@colife/shared/rule/rule.ts';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef } from 'preact/hooks';
import { Dialog } from '../dialog.tsx';
import { GALLERY } from './gallery.ts';
import { PREVIEW_SIDE, playPreview } from './preview.ts';
import './rule-picker.css';

export interface RulePickerProps {
  onPick(rule: string): void;
  onClose(): void;
}

export function RulePicker({ onPick, onClose }: RulePickerProps): JSX.Element {
  return (
    <Dialog title="Pick a rule" wide onClose={onClose}>
      {Object.entries(GALLERY).map(([family, rules]) => (
        <section key={family} class="rule-family">
          <h3>{family}</h3>
          {rules.map(([name, line, rle]) => (
            <RuleItem key={name} name={name} line={line} rle={rle} onPick={onPick} />
          ))}
        </section>
      ))}
    </Dialog>
  );
}

function RuleItem({
  name,
  line,
  rle,
  onPick,
}: {
  name: string;
  line: string;
  rle?: string;
  onPick(rule: string): void;
}): JSX.Element {
  const canvas = useRef<HTMLCanvasElement>(null);
  const rule = useMemo(() => parseRule(name).name, [name]);
  useEffect(() => (canvas.current ? playPreview(canvas.current, rule, rle) : undefined), [rule]);
  return (
    <button type="button" class="item" onClick={() => onPick(rule)}>
      <canvas ref={canvas} width={PREVIEW_SIDE} height={PREVIEW_SIDE} />
      <span>
        {name} <small>{line}</small>
        {rule !== name && <small class="spelling">{rule}</small>}
      </span>
    </button>
  );
}

import type { Signal } from '@preact/signals';
import type { JSX } from 'preact';
import { Tip } from './icon-button.tsx';

interface SmallNumberProps {
  value: Signal<number>;
  most: number;
  label: string;
  unit: string;
}

/** A whole number from 1 on, as a field that fits in a bar. */
export function SmallNumber({ value, most, label, unit }: SmallNumberProps): JSX.Element {
  const onChange = ({ currentTarget: input }: { currentTarget: HTMLInputElement }): void => {
    value.value = Math.max(1, Math.min(most, Math.round(input.valueAsNumber) || value.value));
    input.value = String(value.value);
  };
  return (
    <label class="small-number">
      <input
        type="number"
        min={1}
        max={most}
        aria-label={label}
        defaultValue={String(value.peek())}
        onChange={onChange}
        // The arrows and keys go back to the board.
        onKeyUp={({ key, currentTarget }) => key === 'Enter' && currentTarget.blur()}
      />
      {unit}
      <Tip label={label} />
    </label>
  );
}

import { PLAYER_FILLS } from '@colife/shared/cells/cell-colours.ts';
import type { Cells } from '@colife/shared/cells/cells.ts';
import { expanded } from '@colife/shared/cells/tree/cell-tree.ts';
import { START_NAMES, STARTS, type StartName, startPattern } from '@colife/shared/pattern/starts.ts';
import { cellBounds } from '@colife/shared/pattern/transform.ts';
import type { JSX } from 'preact';
import { useMemo } from 'preact/hooks';

/** In cells, so that a small start is not drawn huge. */
const LEAST_HEIGHT = 14;

/** Of a start that is random, one example. */
export function StartPicture({ name }: { name: StartName }): JSX.Element {
  return useMemo(() => {
    const cells = expanded(startPattern(name).cells);
    const { x, y, width, height } = cellBounds(cells) ?? { x: 0, y: 0, width: 1, height: 1 };
    const outline = (plane: Cells): string => {
      let path = '';
      // As signed numbers, like the box.
      plane.forEachCell((column, row) => (path += `M${column | 0} ${row | 0}h1v1h-1z`));
      return path;
    };
    const margin = Math.max(0, LEAST_HEIGHT - height) / 2;
    return (
      <svg
        class="start-picture"
        viewBox={`${x} ${y - margin} ${width} ${height + 2 * margin}`}
        aria-hidden="true"
      >
        <path d={outline(cells.further.reduce((rest, plane) => rest.subtract(plane), cells.alive()))} />
        {cells.further.map((plane, colour) => (
          <path key={PLAYER_FILLS[colour]} d={outline(plane)} fill={PLAYER_FILLS[colour]} />
        ))}
      </svg>
    );
  }, [name]);
}

export function StartList({ onChoose }: { onChoose(name: StartName): void }): JSX.Element {
  return (
    <section aria-labelledby="starts">
      <h2 id="starts">Start a room with</h2>
      <ul class="starts">
        {START_NAMES.map((name) => (
          <li key={name}>
            <button type="button" onClick={() => onChoose(name)}>
              <StartPicture name={name} />
              {STARTS[name].title}
            </button>
          </li>
        ))}
      </ul>
    </section>
  );
}

import type { ResultRow, ResultTable } from '@colife/shared/protocol/game.ts';
import { grouped } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import { Check, Download, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../../board/buttons.tsx';
import { useRoom } from '../../board/room-view-model.ts';
import { offerFile } from '../../board/transfers.tsx';
import { Segments, Select } from '../../common/fields.tsx';
import { CellPicture } from './cell-picture.tsx';

const ORDERS = { name: 'Name', result: 'Result' };

function byName(a: ResultRow, b: ResultRow): number {
  return a.name.localeCompare(b.name, undefined, { numeric: true });
}

/** The host's table, at first of the latest match. */
export function Results(): JSX.Element {
  const { connection, page, state, status } = useRoom();
  const table = useSignal<ResultTable | null | undefined>(undefined);
  const order = useSignal<keyof typeof ORDERS>('name');
  const chosenRound = useSignal<number | null>(null);
  const show = (match?: number): Promise<void> =>
    page.attempt(async () => {
      [table.value, chosenRound.value] = [await connection.results(match), null];
    });
  useEffect(() => {
    if (status.value === 'online') show(table.value?.match);
  }, [status.value]);
  if (table.value === undefined) return <p class="hint">Loading…</p>;
  if (!table.value?.rows.length) return <p class="empty">No round has been scored yet.</p>;

  const { game, rows, match, matches } = table.value;
  const round = chosenRound.value ?? rows[rows.length - 1].round;
  const shown = rows.filter((row) => row.round === round).sort(byName);
  if (order.value === 'result') shown.sort((a, b) => b.score - a.score);
  const rounds = Object.fromEntries(rows.map((row) => [row.round, `${row.round}`]));
  const hasScores = rows.some(({ score }) => score > 1);
  const save = async (): Promise<void> => {
    const { resultsCsv } = await import('./results-csv.ts');
    const sorted = rows.toSorted((a, b) => a.round - b.round || byName(a, b));
    offerFile(new Blob([resultsCsv(sorted)], { type: 'text/csv' }), `${state.value.name} results.csv`);
  };
  return (
    <div class="stack results">
      <div class="row">
        <h2 class="grow">
          {shown.filter(({ met }) => met).length} of {shown.length} met the goal
        </h2>
        {matches.length > 1 && (
          <Select
            label="Match"
            options={Object.fromEntries(matches.map((each) => [each, `${each}`]))}
            value={`${match}`}
            onChange={(to) => show(Number(to))}
          />
        )}
        {rows.length > shown.length && (
          <Select
            label="Round"
            options={rounds}
            value={`${round}`}
            onChange={(to) => (chosenRound.value = Number(to))}
          />
        )}
        <Segments
          label="Order by"
          options={ORDERS}
          value={order.value}
          onChange={(to) => (order.value = to)}
        />
        <Button label="Save as CSV" icon={Download} run={save} />
      </div>
      <table>
        <thead>
          <tr>
            <th>Name</th>
            <th>Entry</th>
            <th>Cells</th>
            {hasScores && <th>Score</th>}
            <th>Result</th>
          </tr>
        </thead>
        <tbody>
          {shown.map(({ playerId, name, entry, met, score, why }) => (
            <tr key={playerId}>
              <th scope="row">{name}</th>
              <td>
                <CellPicture cells={entry} given={game.given} />
              </td>
              <td>{entry.length}</td>
              {hasScores && <td>{grouped(score)}</td>}
              <td>
                {met ? (
                  <Check class="met" role="img" aria-label="Met" />
                ) : (
                  <X class="missed" role="img" aria-label="Not met" />
                )}
                {why}
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

import { isRuleEdit } from '@colife/shared/cells/edit.ts';
import { peekState } from '@colife/shared/cells/universe-state.ts';
import { systemClock } from '@colife/shared/clock.ts';
import type { MirrorFrame } from '@colife/shared/protocol/frame.ts';
import { isLoaded } from '@colife/shared/rule/loaded-rules.ts';
import { Mirror } from './mirror.ts';
import type { MirrorInput } from './mirror-port.ts';

const mirror = new Mirror(systemClock, (report) => postMessage(report));
let turn = Promise.resolve();

function needsMoreRules({ base, state, edits }: MirrorFrame): boolean {
  return (base === 0 && !isLoaded(peekState(state).rule)) || edits.some(({ edit }) => isRuleEdit(edit));
}

async function handle(input: MirrorInput): Promise<void> {
  try {
    if (input.kind === 'frame' && needsMoreRules(input.frame)) await import('@colife/shared/rule/rule.ts');
  } catch {
    // The mirror then reports that it cannot run, and the room goes on with tiles.
  }
  mirror.handle(input);
}

addEventListener('message', ({ data }: MessageEvent<MirrorInput>) => {
  turn = turn.then(() => handle(data));
});

import { Cells } from '@colife/shared/cells/cells.ts';
import type { Clock } from '@colife/shared/clock.ts';
import type { MirrorInput, MirrorReport, OpenMirror } from './mirror-port.ts';

/** As much of a Web Worker as a mirror needs. */
export interface MirrorWorker {
  postMessage(message: unknown): void;
  addEventListener(type: 'message', listener: (event: { data: MirrorReport }) => void): void;
  addEventListener(type: 'error', listener: () => void): void;
  terminate(): void;
}

export function mirrorInWorker(startWorker: () => MirrorWorker): OpenMirror {
  return (report) => {
    let worker: MirrorWorker;
    try {
      worker = startWorker();
    } catch {
      queueMicrotask(() => report({ kind: 'broken' }));
      return { post() {}, close() {} };
    }
    worker.addEventListener('message', ({ data }: { data: MirrorReport }) => {
      // A clone has the fields of its original, but not the class.
      if (data.kind === 'picture') Cells.revive(data.picture.tiles);
      report(data);
    });
    worker.addEventListener('error', () => report({ kind: 'broken' }));
    return { post: (input) => worker.postMessage(input), close: () => worker.terminate() };
  };
}

/** The kernel is loaded only when it is first needed. */
export function mirrorInThisThread(clock: Clock): OpenMirror {
  return (report) => {
    const early: MirrorInput[] = [];
    let post = (input: MirrorInput): void => void early.push(input);
    Promise.all([import('./mirror.ts'), import('@colife/shared/rule/rule.ts')]).then(
      ([{ Mirror }]) => {
        const mirror = new Mirror(clock, report);
        for (const input of early) mirror.handle(input);
        post = (input) => mirror.handle(input);
      },
      () => report({ kind: 'broken' }),
    );
    return { post: (input) => post(input), close: () => post({ kind: 'stop' }) };
  };
}

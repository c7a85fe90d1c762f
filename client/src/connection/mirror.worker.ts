import { systemClock } from '@colife/shared/clock.ts';
import { Mirror } from './mirror.ts';
import type { MirrorInput } from './mirror-port.ts';

const mirror = new Mirror(systemClock, (report) => postMessage(report));
addEventListener('message', ({ data }: MessageEvent<MirrorInput>) => mirror.handle(data));

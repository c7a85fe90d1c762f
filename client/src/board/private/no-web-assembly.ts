import type { Fault } from '@colife/shared/refusal.ts';

export const NO_WEB_ASSEMBLY: Fault = {
  code: 'unavailable',
  message:
    'This runs on your device, which takes WebAssembly with SIMD. This browser lacks that, or has it turned off.',
};

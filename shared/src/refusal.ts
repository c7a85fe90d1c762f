/** Every reason for which colife turns input down. Codes are public: add to them, never rename. */
export type RefusalCode =
  | 'bad-pattern'
  | 'bad-rule'
  | 'bad-request'
  | 'damaged'
  | 'too-large'
  | 'too-fast'
  | 'full'
  | 'busy'
  | 'not-found'
  | 'forbidden'
  | 'spectator'
  | 'locked'
  | 'protected'
  | 'over-budget'
  | 'removed'
  | 'deleted'
  | 'ballot-open'
  | 'no-ballot'
  | 'cooldown'
  | 'nothing-to-undo'
  | 'time-passed'
  | 'storage'
  | 'unavailable'
  | 'offline'
  | 'client-too-old'
  | 'client-too-new'
  | 'internal';

/** An error that is no bug: its one-line message names the cause and is fit to show to a person. */
export class Refusal extends Error {
  override readonly name: string = 'Refusal';

  constructor(
    readonly code: RefusalCode,
    message: string,
  ) {
    super(message);
  }
}

/** A refusal as it crosses a socket, an HTTP response or a thread boundary. */
export interface Fault {
  code: RefusalCode;
  message: string;
}

/** The details of anything but a refusal stay out of the answer; the caller logs them. */
export function toFault(error: unknown): Fault {
  if (!(error instanceof Refusal))
    return { code: 'internal', message: 'Something went wrong on the server.' };
  return { code: error.code, message: error.message };
}

export function fromFault({ code, message }: Fault): Refusal {
  return new Refusal(code, message);
}

/** A number as messages show it: 65,536. */
export function grouped(value: number | bigint): string {
  return value.toLocaleString('en-US');
}

/** A wait as messages show it, rounded up: 5 seconds, 59 minutes, 2 hours. */
export function waitInWords(seconds: number): string {
  const [unit, length] = seconds > 5400 ? ['hour', 3600] : seconds > 90 ? ['minute', 60] : ['second', 1];
  return Math.ceil(seconds / length).toLocaleString('en-US', { style: 'unit', unit, unitDisplay: 'long' });
}

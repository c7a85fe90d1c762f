/** A short message for this person alone, perhaps with an offer. */
export interface Message {
  text: string;
  tone?: 'problem';
  /** A message with an offer stays until its time is up, or until another on the same topic comes. */
  topic?: string;
  offer?: { label: string; accept(): void };
}

export type Notify = (message: Message) => void;

export function problem(error: unknown): Message {
  return { text: error instanceof Error ? error.message : String(error), tone: 'problem' };
}

export function hasCode(error: unknown, code: string): boolean {
  return error instanceof Error && 'code' in error && error.code === code;
}

import { type ChildProcess, fork } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';

/** A module of this folder in a process of its own, which answers each message with one. */
export class Child<Question extends object, Answer> {
  private readonly process: ChildProcess;
  private readonly exited: Promise<unknown>;

  constructor(module: string) {
    this.process = fork(fileURLToPath(new URL(module, import.meta.url)));
    this.exited = once(this.process, 'exit');
  }

  async ask(question: Question): Promise<Answer> {
    this.process.send(question);
    const failed = this.exited.then(() => Promise.reject(new Error('The process ended without an answer.')));
    return (await Promise.race([once(this.process, 'message'), failed]))[0];
  }

  setFrozen(frozen: boolean): void {
    this.process.kill(frozen ? 'SIGSTOP' : 'SIGCONT');
  }

  async stop(): Promise<void> {
    this.process.kill('SIGKILL');
    await this.exited;
  }
}

/** The other end of a `Child`. It ends with its parent. */
export function answerParent<Question, Answer>(
  answer: (question: Question) => Answer | Promise<Answer>,
): void {
  process.on('message', async (question: Question) => process.send?.(await answer(question)));
  process.on('disconnect', () => process.exit());
}

/** Requests that await their answer. An equal one that is made meanwhile shares it, and does nothing twice. */
export class InFlight<Answer> {
  private readonly answers = new Map<string, Promise<Answer>>();

  get size(): number {
    return this.answers.size;
  }

  /** Requests are equal if their JSON is. */
  share(request: unknown, send: () => Promise<Answer>): Promise<Answer> {
    const key = JSON.stringify(request);
    const answer = this.answers.get(key) ?? send().finally(() => this.answers.delete(key));
    this.answers.set(key, answer);
    return answer;
  }
}

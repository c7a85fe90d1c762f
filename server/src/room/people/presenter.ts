import type { Box } from '@colife/shared/cells/torus.ts';
import { Alarm, type Clock } from '@colife/shared/clock.ts';
import type { Presentation } from '@colife/shared/protocol/people.ts';
import { Refusal } from '@colife/shared/refusal.ts';
import { Pacer } from '../../feed/pacer.ts';
import { randomKey } from '../keys.ts';
import { DROP_MS, type Session } from './session.ts';

/** Followers glide from one view to the next, so a few a second look smooth. */
const VIEW_GAP_MS = 200;

/** The one connection whose view is offered to everyone. */
export class Presenter {
  private presenting: { id: string; session: Session; view: Box } | null = null;
  private readonly pacer: Pacer;
  private readonly away: Alarm;

  constructor(
    clock: Clock,
    private readonly nameOf: (playerId: string) => string,
    private readonly announce: () => void,
  ) {
    this.pacer = new Pacer(clock, async () => announce());
    this.away = new Alarm(clock, () => this.end());
  }

  get current(): Presentation | null {
    if (!this.presenting) return null;
    const { playerId } = this.presenting.session;
    const { x, y, width, height } = this.presenting.view;
    return { id: this.presenting.id, playerId, name: this.nameOf(playerId), view: { x, y, width, height } };
  }

  /** Returns the presentation's id. */
  start(session: Session, id: string = randomKey(4)): string {
    const { view } = session.viewer;
    if (!view) throw new Refusal('bad-request', 'Choose a view before you present it.');
    this.presenting = { id, session, view };
    this.away.clear();
    this.announce();
    return id;
  }

  /** Resumes a presentation under its old id, so that nobody who had moved away is brought back. */
  resume(session: Session, id: string): void {
    if (this.presenting?.id !== id || this.presenting.session.playerId !== session.playerId)
      throw new Refusal('not-found', 'That presentation has ended.');
    this.start(session, id);
  }

  left(session: Session, onPurpose: boolean): void {
    if (session !== this.presenting?.session) return;
    if (onPurpose) this.end();
    else this.away.set(DROP_MS);
  }

  end(): void {
    if (!this.presenting) return;
    this.presenting = null;
    this.away.clear();
    this.announce();
  }

  endIf(concerns: (session: Session) => boolean): void {
    if (this.presenting && concerns(this.presenting.session)) this.end();
  }

  viewChanged(session: Session): void {
    if (session !== this.presenting?.session) return;
    this.presenting.view = session.viewer.view ?? this.presenting.view;
    this.pacer.request(VIEW_GAP_MS);
  }

  stop(): void {
    this.pacer.stop();
    this.away.clear();
  }
}

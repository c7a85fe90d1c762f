import type { Presentation } from '@colife/shared/protocol/people.ts';
import { type ReadonlySignal, signal } from '@preact/signals';
import type { RoomConnection } from '../../connection/room-connection.ts';
import { placeFromFragment } from '../../view/place-link.ts';
import type { Viewport } from '../../view/viewport.ts';
import type { PrivateScreens } from './private-screens.ts';

/** This tab's part in a presentation: it gives it, or its camera follows until the person moves it. */
export class Presenting {
  /** The presenter's other tabs follow like anyone's, so that one of them can be on a projector. */
  readonly isOwn = signal(false);
  /** The last one that moved the camera, or was not to. */
  private heededId: string | undefined;

  constructor(
    private readonly connection: RoomConnection,
    private readonly viewport: Viewport,
    readonly current: ReadonlySignal<Presentation | null>,
    private readonly screens: PrivateScreens,
  ) {
    // Whoever came by a link to a place is only offered to follow.
    if (placeFromFragment(location.hash)) this.heededId = current.peek()?.id;
  }

  /** Returns how to stop. */
  start(): () => void {
    return this.current.subscribe((presentation) => this.heed(presentation));
  }

  async bringEveryone(): Promise<void> {
    this.viewport.presented.value = null;
    this.isOwn.value = true;
    await this.connection.present().catch((error) => {
      this.isOwn.value = false;
      throw error;
    });
  }

  /** It leads out of a sandbox or a look at the past, since the presenter shows the room. */
  follow(): void {
    this.screens.past.value?.close();
    this.screens.sandbox.value?.leave();
    // Whoever followed the action goes back to it after the presentation.
    if (!this.viewport.followsAction.value) this.viewport.move(() => {});
    this.viewport.presented.value = this.current.peek()?.view ?? null;
  }

  private heed(presentation: Presentation | null): void {
    const { presented } = this.viewport;
    const isNew = presentation !== null && presentation.id !== this.heededId;
    this.heededId = presentation?.id;
    if ((isNew || !presentation) && presentation?.playerId !== this.connection.self.id)
      this.isOwn.value = false;
    // Private work is not taken off the screen unasked, and a camera that moved under a pencil would draw a line.
    const isBusy = this.screens.top || document.querySelector('.universe:active');
    if (isNew && !this.isOwn.value && !isBusy) this.follow();
    else if (presented.value) presented.value = presentation?.view ?? null;
  }
}

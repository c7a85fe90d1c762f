import { grouped } from '@colife/shared/refusal.ts';
import { effect } from '@preact/signals';
import { ChevronLeft, ChevronRight, FlaskConical, History, Link } from 'lucide-preact';
import type { JSX } from 'preact';
import type { Board } from '../../../board/board.ts';
import { Disposer } from '../../../board/disposer.ts';
import { PrivateBoard } from '../../../board/private/private-board.ts';
import type { Opening } from '../../../board/private/private-universe.ts';
import { problem } from '../../../tools/notify.ts';
import type { BoardViewModel } from '../../board/board-view-model.ts';
import { Button } from '../../board/buttons.tsx';
import { fingerprintOf } from '../../board/fingerprint.ts';
import type { PageViewModel } from '../../board/page-view-model.ts';
import { copyOrView, PrivateModel, withNotice } from '../../board/private-model.ts';
import type { Pin, PrivateScreen } from '../../board/private-screens.ts';
import { useRoomIfAny } from '../../board/room-view-model.ts';
import { IconButton } from '../../common/icon-button.tsx';
import { tryIt } from '../sandbox/index.ts';
import { SHARE_DIALOG } from '../share/index.ts';
import { checkPin } from './pin-check.ts';

/** A drag asks for no more than one copy in this time. */
const FETCH_EVERY_MS = 150;
/** A copy that takes longer is called off once another generation is wanted. */
const PATIENCE_MS = 500;

const looks = new WeakMap<PageViewModel, PastLook>();

/** Starts to show what `screens.lookingAt` says, unless that is being done. */
export function followLook(page: PageViewModel): void {
  const source = page.screens.lookingAt.peek()?.source;
  if (source && !looks.has(page)) looks.set(page, new PastLook(source));
}

/** Shows an earlier generation of a board to this person alone. It is on screen once the first has come. */
class PastLook {
  private model: PrivateModel | null = null;
  /** What is on screen. `view` is set if it holds only that. */
  private shown: { generation: number; view: string | null } | null = null;
  private fetching: { generation: number; began: number; controller: AbortController } | null = null;
  /** How the board stood when that was fetched. */
  private fetchedAt: Pick<Board, 'picture' | 'pastVersion'> | null = null;
  /** The link that has been followed. */
  private pin: Pin | undefined;
  private readonly disposer = new Disposer();

  constructor(private readonly source: BoardViewModel) {
    const { timeline } = source.board.state;
    const timer = setInterval(() => this.catchUp(), FETCH_EVERY_MS);
    this.disposer.add(
      () => clearInterval(timer),
      effect(() => {
        if (source.page.screens.lookingAt.value?.source !== source) this.close();
      }),
      source.board.on('state', () => {
        if (source.board.state.timeline === timeline) return;
        source.page.notify({ text: 'The universe has been replaced, and its past with it.' });
        this.close();
      }),
      source.board.on('picture', () => {
        const { shown } = this;
        if (!shown || shown.generation <= source.board.picture.generation) return;
        source.page.notify({ text: `Time has gone back to before generation ${grouped(shown.generation)}.` });
        this.close();
      }),
    );
    this.catchUp();
  }

  /** What is on screen may no longer be the board's past. An edit can only reach what was then the present. */
  private get isSuspect(): boolean {
    const { shown, fetchedAt } = this;
    const { picture, pastVersion } = this.source.board;
    if (!shown || !fetchedAt) return false;
    const wasPresent = shown.generation === fetchedAt.picture.generation;
    return pastVersion !== fetchedAt.pastVersion || (wasPresent && picture !== fetchedAt.picture);
  }

  private close(): void {
    if (this.disposer.signal.aborted) return;
    const { page } = this.source;
    this.disposer.dispose();
    this.fetching?.controller.abort();
    looks.delete(page);
    page.screens.lookingAt.value = page.screens.past.value = null;
    this.model?.dispose();
  }

  private catchUp(): void {
    const { source, fetching, shown } = this;
    const { generation = 0, pin } = source.page.screens.lookingAt.peek() ?? {};
    if (fetching) {
      const isStale = fetching.generation !== generation && performance.now() - fetching.began > PATIENCE_MS;
      if (isStale) fetching.controller.abort();
      return;
    }
    const view = JSON.stringify((this.model ?? source).viewport.camera.view);
    const isShown = shown?.generation === generation && (shown.view ?? view) === view;
    const newPin = pin === this.pin ? undefined : pin;
    if (isShown && !this.isSuspect && !newPin) return;
    const controller = new AbortController();
    this.fetching = { generation, began: performance.now(), controller };
    const notice = { title: `Going back to generation ${grouped(generation)}…`, cancel: () => this.close() };
    const work = async (): Promise<void> => {
      if (this.isSuspect) await this.renew(controller.signal);
      if (!isShown) await this.show(generation, controller.signal);
      if (newPin) await this.follow(newPin);
    };
    withNotice(source.page, notice, work())
      .catch((error) => {
        if (controller.signal.aborted) return;
        source.page.notify(problem(error));
        this.close();
      })
      .finally(() => (this.fetching = null));
  }

  /** Fetches what is on screen again, and says so if it has changed. */
  private async renew(signal: AbortSignal): Promise<void> {
    const { model, shown } = this;
    if (!model || !shown) return;
    const before = await fingerprintOf(model.board);
    await this.show(shown.generation, signal);
    if (this.shown?.view !== shown.view || before === (await fingerprintOf(model.board))) return;
    model.page.notify({
      text: `The past has been rewritten. These are the cells of generation ${grouped(shown.generation)} now.`,
    });
  }

  private async follow(pin: Pin): Promise<void> {
    const { model, shown } = this;
    this.pin = pin;
    if (!model || shown?.view) return;
    const { bounds } = model.board.picture;
    // A look that is not on screen yet will start from the camera of its source.
    for (const { viewport } of [this.source, model])
      if (bounds && !pin.hasPlace) viewport.move((camera) => camera.fit(bounds));
    await checkPin(model, pin);
  }

  private async show(generation: number, signal: AbortSignal): Promise<void> {
    const { source, model, shown } = this;
    const { page } = source;
    const { view } = (model ?? source).viewport.camera;
    const fetchCopy = async (): Promise<Opening> => {
      const box = shown?.view ? view : undefined;
      const { picture, pastVersion } = source.board;
      const copy = await copyOrView(source.board, { generation, box, signal }, view);
      if (copy.cutTo && !shown?.view)
        page.notify({ text: `This universe is too large to copy, so its past shows only ${copy.cutTo}.` });
      this.fetchedAt = { picture, pastVersion };
      this.shown = { generation, view: copy.box ? JSON.stringify(view) : null };
      return { state: copy.state, speed: source.board.state.speed };
    };
    if (model) return model.board.reopen(await fetchCopy());
    const { state, colour } = source.board;
    const board = await PrivateBoard.open(fetchCopy, { name: state.name, colour, readOnly: true });
    await board.view(view);
    if (this.disposer.signal.aborted) return board.close();
    this.model = new PrivateModel(board, page);
    const screen = {
      model: this.model,
      isPartial: () => Boolean(this.shown?.view),
      Bar: (): JSX.Element => <PastBar screen={screen} source={source} />,
      close: () => this.close(),
    };
    page.screens.past.value = screen;
  }
}

function PastBar({ screen, source }: { screen: PrivateScreen; source: BoardViewModel }): JSX.Element {
  const { model } = screen;
  const { page } = model;
  const room = useRoomIfAny();
  const ownRoom = room?.boardModel === source ? room : null;
  const { generation } = model.figures.value;
  const move = (by: number): void => {
    const wanted = (page.screens.lookingAt.value?.generation ?? generation) + by;
    if (wanted >= source.board.state.start && wanted <= source.board.picture.generation)
      page.screens.lookingAt.value = { source, generation: wanted };
  };
  const goHere = (): void => {
    const { picture } = model.board;
    screen.close();
    page.attempt(() => source.goTo(picture.generation));
  };
  return (
    <section class="bar private-bar" aria-label="The past">
      <History />
      <p>
        <strong>Generation {grouped(generation)}</strong> <small>Only you see this</small>
      </p>
      <div class="steps">
        <IconButton icon={ChevronLeft} label="One generation earlier" addsUp onClick={() => move(-1)} />
        <IconButton icon={ChevronRight} label="One generation later" addsUp onClick={() => move(1)} />
        {ownRoom && (
          <IconButton
            icon={Link}
            label="Link to this generation"
            onClick={() => (page.dialog.value = SHARE_DIALOG)}
          />
        )}
      </div>
      <div class="actions">
        {ownRoom && (
          <Button
            label="Try it"
            icon={FlaskConical}
            tip="Copy this to a sandbox of your own"
            run={() => tryIt(model, ownRoom)}
          />
        )}
        {source.mayPropose.value && (
          <Button
            label="Go here"
            tip={ownRoom ? 'Propose that the room goes back to this' : 'Rewind to this'}
            run={goHere}
          />
        )}
        <Button
          label="Return"
          tip="Return to the present"
          shortcut="Esc"
          class="primary"
          aria-label="Return to the present"
          run={screen.close}
        />
      </div>
    </section>
  );
}

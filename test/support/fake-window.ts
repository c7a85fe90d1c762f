// As much of a browser as tools and views touch, with a count of what they hold on to.
import { getEventListeners, setMaxListeners } from 'node:events';
import { onTestFinished, vi } from 'vitest';
import { trials } from '../../client/src/board/trials/trials.ts';
import { invoke } from '../../shared/src/remote.ts';
import { openChannel } from '../../shared/src/worker-channel.ts';

class WatchedTarget extends EventTarget {
  private readonly types = new Set<string>();

  override addEventListener(...parts: Parameters<EventTarget['addEventListener']>): void {
    this.types.add(parts[0]);
    super.addEventListener(...parts);
  }

  get listenerCount(): number {
    return [...this.types].flatMap((type) => getEventListeners(this, type)).length;
  }
}

class FakeCanvas extends WatchedTarget {
  width = 1200;
  height = 800;
  dataset = {};

  getBoundingClientRect(): object {
    return { left: 0, top: 0, width: this.width, height: this.height };
  }

  getContext(): object {
    return new Proxy({}, { get: (_target, name) => (name === 'canvas' ? this : () => ({})) });
  }

  setPointerCapture(): void {}
}

/** The worker that the tools ask, in this thread. */
class TrialsWorker extends EventTarget {
  private receive?: (message: unknown) => void;

  constructor() {
    super();
    const post = (message: unknown): unknown =>
      this.dispatchEvent(Object.assign(new Event('message'), { data: structuredClone(message) }));
    openChannel({ post, listen: (receive) => (this.receive = receive) }, (call) => invoke(trials, call));
  }

  postMessage(message: unknown): void {
    this.receive?.(structuredClone(message));
  }
}

/** Stands in for the globals until the test ends. Timers and animation frames follow Vitest's fake clock. */
export class FakeWindow extends WatchedTarget {
  readonly canvas = new FakeCanvas();
  private readonly media = new WatchedTarget();
  private readonly observers = new Set<object>();

  constructor() {
    super();
    setMaxListeners(100);
    vi.useFakeTimers();
    const { observers } = this;
    const globals = {
      addEventListener: this.addEventListener.bind(this),
      matchMedia: () => this.media,
      requestAnimationFrame: (draw: (time: number) => void) => setTimeout(() => draw(performance.now()), 16),
      cancelAnimationFrame: clearTimeout,
      devicePixelRatio: 1,
      navigator: { maxTouchPoints: 0, platform: 'Linux' },
      document: Object.assign(new EventTarget(), { createElement: () => new FakeCanvas() }),
      getSelection: () => null,
      history: { replaceState() {} },
      Worker: TrialsWorker,
      ResizeObserver: class {
        observe = (): unknown => observers.add(this);
        disconnect = (): unknown => observers.delete(this);
      },
    };
    for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
    for (const name of [
      'Element',
      'HTMLElement',
      'ImageData',
      'Path2D',
      'PointerEvent',
      'ResizeObserverEntry',
    ]) {
      vi.stubGlobal(name, class {});
    }
    onTestFinished(() => {
      vi.unstubAllGlobals();
      vi.useRealTimers();
    });
  }

  /** What would outlive its owner. Timers include animation frames. */
  get held(): { listeners: number; observers: number; timers: number } {
    const listeners = this.listenerCount + this.canvas.listenerCount + this.media.listenerCount;
    return { listeners, observers: this.observers.size, timers: vi.getTimerCount() };
  }
}

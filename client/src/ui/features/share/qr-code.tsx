import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { encodeQR } from 'qr';
import { Segments, tiedTo } from '../../common/fields.tsx';
import './qr-code.css';

const ONLY_THIS_MACHINE = /^(localhost|127\.[\d.]+|\[::1\])$/;

/** `paths` are by whom they are for. The first shows unasked, perhaps on a projector, so it is the weakest. */
export function QrCode({ paths }: { paths: Record<string, string> }): JSX.Element {
  const names = Object.keys(paths);
  const chosen = useSignal(names[0]);
  const enlarged = useSignal(false);
  const svg = encodeQR(location.origin + paths[chosen.value], 'svg', { border: 4 });
  return (
    <div class="qr-code">
      <button
        type="button"
        aria-label={`Enlarge the QR code for ${chosen.value.toLowerCase()}`}
        aria-pressed={enlarged.value}
        onClick={() => (enlarged.value = !enlarged.value)}
        onBlur={() => (enlarged.value = false)}
      >
        <img
          src={`data:image/svg+xml,${encodeURIComponent(svg)}`}
          alt={`QR code for ${chosen.value.toLowerCase()}`}
        />
        <span>For {chosen.value.toLowerCase()}</span>
      </button>
      <div class="stack">
        {names.length > 1 && (
          <Segments
            label="QR code for"
            options={Object.fromEntries(names.map((name) => [name, name]))}
            {...tiedTo(chosen)}
          />
        )}
        <p class="hint">
          {ONLY_THIS_MACHINE.test(location.hostname)
            ? `Phones cannot reach ${location.hostname}. Open this page by the machine’s address on the network.`
            : 'Scan it with a phone’s camera. Press it to fill the screen.'}
        </p>
      </div>
    </div>
  );
}

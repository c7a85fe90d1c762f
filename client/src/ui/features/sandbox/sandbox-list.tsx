import { grouped } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import { FlaskConical, Trash2, X } from 'lucide-preact';
import type { JSX } from 'preact';
import { useEffect } from 'preact/hooks';
import { Button } from '../../board/buttons.tsx';
import { useRoomIfAny } from '../../board/room-view-model.ts';
import type { DialogContent } from '../../common/dialog.tsx';
import { IconButton } from '../../common/icon-button.tsx';
import { counted, timeLabel } from '../../common/wording.ts';
import { deleteKept, type Listed, listSandboxes, soloLink } from './kept-list.ts';
import './sandbox-list.css';

type Resume = (key: string) => Promise<unknown>;

/** In a room, `resume` opens one over it. Without that, each opens on /solo. */
export function sandboxesDialog(resume?: Resume): DialogContent {
  return { title: 'Your sandboxes', Body: (props) => <SandboxList resume={resume} {...props} /> };
}

interface ListProps {
  resume?: Resume;
  /** Given in a dialog. Elsewhere the list has a heading, and an empty one is not shown. */
  onClose?(): void;
}

/** Every sandbox that this browser keeps, whichever room it came from, and whether or not that is still there. */
export function SandboxList({ resume, onClose }: ListProps): JSX.Element | null {
  const listed = useSignal<Listed[] | null>(null);
  const refresh = async (): Promise<unknown> => (listed.value = await listSandboxes());
  useEffect(() => void refresh(), []);
  if (!listed.value) return null;
  if (listed.value.length === 0)
    return onClose ? <p class="empty">None yet. What you do after Try it, in a room, is kept here.</p> : null;
  return (
    <section class="sandbox-list" aria-label="Your sandboxes">
      {!onClose && <h2>Your sandboxes</h2>}
      <ul>
        {listed.value.map((sandbox) => (
          <Row
            key={sandbox.key}
            sandbox={sandbox}
            resume={resume}
            onClose={onClose}
            onDelete={() => deleteKept(sandbox.key).then(refresh)}
          />
        ))}
      </ul>
    </section>
  );
}

interface RowProps extends ListProps {
  sandbox: Listed;
  onDelete(): void;
}

function Row({ sandbox: { key, name, roomId, saved }, resume, onClose, onDelete }: RowProps): JSX.Element {
  const room = useRoomIfAny();
  const isAsking = useSignal(false);
  const isOpen =
    room?.page.screens.sandbox.value?.key === key ||
    new URLSearchParams(location.hash.slice(1)).get('kept') === key;
  const open = (event: Event): void => {
    onClose?.();
    if (!resume || roomId === null) return;
    event.preventDefault();
    room?.page.attempt(() => resume(key));
  };
  const facts = saved && [
    timeLabel(saved.time),
    `generation ${grouped(saved.generation)}`,
    counted(saved.population, 'cell'),
  ];
  return (
    <li>
      <a class="item" href={soloLink(key)} onClick={open}>
        <FlaskConical />
        <span>
          {name} <small>{facts?.join(' · ')}</small>
        </span>
      </a>
      {isOpen ? (
        <span class="tag">Open</span>
      ) : isAsking.value ? (
        <>
          <Button label="Delete for good" class="danger" run={onDelete} />
          <IconButton icon={X} label="Keep it" onClick={() => (isAsking.value = false)} />
        </>
      ) : (
        <IconButton icon={Trash2} label={`Delete ${name}`} onClick={() => (isAsking.value = true)} />
      )}
    </li>
  );
}

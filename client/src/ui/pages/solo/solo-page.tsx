import { Refusal } from '@colife/shared/refusal.ts';
import { useSignal } from '@preact/signals';
import { Link, Users } from 'lucide-preact';
import type { JSX } from 'preact';
import { useLayoutEffect } from 'preact/hooks';
import { PrivateBoard } from '../../../board/private/private-board.ts';
import { problem } from '../../../tools/notify.ts';
import { Button } from '../../board/buttons.tsx';
import { PageViewModel } from '../../board/page-view-model.ts';
import { PrivateModel } from '../../board/private-model.ts';
import { enterAsHost } from '../../common/api.ts';
import { MessagePage } from '../../common/brand.tsx';
import { renewHistoryEntry } from '../../common/browser-store.ts';
import { InFlight } from '../../common/in-flight.ts';
import { LinkRow } from '../../common/link-row.tsx';
import { KeepingNotice } from '../../features/sandbox/keeping-notice.tsx';
import { loadKept, soloLink } from '../../features/sandbox/kept-list.ts';
import { KeptWork } from '../../features/sandbox/kept-work.ts';
import { makeRoom } from '../../features/sandbox/make-room.ts';
import { Layout } from '../../shell/layout.tsx';
import { keepForOffline } from '../offline.ts';
import { LONGEST_LINK, patternInFragment, patternToFragment, withoutPattern } from './pattern-link.ts';

const OWN_KEY = 'solo';

interface Solo {
  model: PrivateModel;
  work: KeptWork;
}

/** The page with a private universe and no room. */
export function SoloPage(): JSX.Element {
  const solo = useSignal<Solo | null>(null);
  const failure = useSignal<string | null>(null);
  useLayoutEffect(() => {
    document.title = 'Solo · colife';
    openSolo().then(
      (opened) => (solo.value = opened),
      (error) => (failure.value = problem(error).text),
    );
    keepForOffline();
  }, []);
  if (failure.value) {
    return (
      <MessagePage title="Solo play cannot start">
        <p>{failure.value}</p>
        <a class="button primary" href="/">
          Go to the lobby
        </a>
      </MessagePage>
    );
  }
  if (!solo.value) return <MessagePage title="Opening…" />;
  const { model, work } = solo.value;
  return (
    <Layout home={model} actions={<SoloActions {...solo.value} />} notices={<KeepingNotice work={work} />} />
  );
}

/** Opens the work that the address names, and otherwise the page's own. */
async function openSolo(): Promise<Solo> {
  const key = keyInAddress();
  const kept = await loadKept(key);
  if (!kept && key !== OWN_KEY) throw new Refusal('not-found', 'This browser does not have that sandbox.');
  const about = kept?.about ?? { name: 'Solo', roomId: null };
  const board = await PrivateBoard.open(async () => ({ saved: kept?.universe }), {
    name: about.name,
    colour: 0,
  });
  const model = new PrivateModel(board, new PageViewModel());
  const work = new KeptWork(model, { key, stamp: kept?.stamp, origin: kept?.origin ?? null, about });
  const followAddress = async (): Promise<void> => {
    if (![work.key.value, OWN_KEY].includes(keyInAddress()))
      return work.saveChanges().then(() => location.reload());
    await model.page.attempt(() => openLinkedPattern(model));
    nameInAddress(work.key.value);
  };
  addEventListener('hashchange', followAddress);
  await followAddress();
  work.key.subscribe(nameInAddress);
  return { model, work };
}

function keyInAddress(): string {
  return new URLSearchParams(location.hash.slice(1)).get('kept') ?? OWN_KEY;
}

/** So that a reload opens the same work. */
function nameInAddress(key: string): void {
  if (key !== keyInAddress()) renewHistoryEntry(soloLink(key, location.hash));
}

async function openLinkedPattern(model: PrivateModel): Promise<void> {
  const rle = patternInFragment(location.hash);
  if (rle === null) return;
  // Or a reload would put the link's pattern over the work that was done on it.
  renewHistoryEntry(location.pathname + withoutPattern(location.hash));
  const { board, page } = model;
  const replacesWork = board.picture.areal !== null;
  const { uploadId, warnings } = await board.upload(new Blob([rle]), () => {});
  await model.proposeAndShow({ kind: 'load', uploadId });
  if (warnings.length > 0) page.notify({ text: warnings.join(' ') });
  if (replacesWork) page.notify({ text: 'This is the link’s pattern. Undo brings back your own work.' });
}

const making = new InFlight<unknown>();

function SoloActions({ model, work }: Solo): JSX.Element {
  const becomeRoom = async (): Promise<unknown> => {
    await work.saveChanges();
    return enterAsHost(await makeRoom(model));
  };
  return (
    <>
      <Button
        label="Link"
        icon={Link}
        tip="A link that carries this pattern"
        class="compact"
        aria-label="Link"
        run={() => showLink(model)}
      />
      <Button
        label="Make it a room"
        icon={Users}
        tip="An unlisted room that starts from here"
        class="primary compact"
        aria-label="Make it a room"
        run={() => making.share(OWN_KEY, becomeRoom)}
      />
    </>
  );
}

async function showLink({ board, files, page }: PrivateModel): Promise<void> {
  const path = `/solo${patternToFragment(await (await files.download('rle', null)).text(), board.state.notes)}`;
  if (location.origin.length + path.length > LONGEST_LINK)
    return page.notify({
      text: 'This pattern is too large for a link. Save it as a file, or make it a room.',
    });
  page.dialog.value = {
    title: 'A link to this pattern',
    Body: () => (
      <LinkRow
        label="Link"
        hint="The cells are in the link itself. Whoever opens it gets a copy."
        path={path}
      />
    ),
  };
}

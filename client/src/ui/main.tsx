import { type JSX, render } from 'preact';
import { absorbDoubleClicks } from '../tools/shield.ts';
import { Button } from './board/buttons.tsx';
import { MessagePage } from './common/brand.tsx';
import { fetchAheadOnInput, watchForMissingCode } from './common/missing-code.ts';
import { RoomPage } from './pages/room/room-page.tsx';
import { UnknownPage } from './pages/unknown-page.tsx';
import './styles/index.css';

absorbDoubleClicks();
watchForMissingCode();
const [, route, id, ...rest] = location.pathname.split('/');
const isRoom = id && (route === 'r' || route === 'watch');
if (isRoom) fetchAheadOnInput();
const show = (page: JSX.Element): void => render(page, document.getElementById('page') as HTMLElement);
const offerReload = (): void =>
  show(
    <MessagePage title="This page could not be fetched">
      <Button label="Try again" class="primary" run={() => location.reload()} />
    </MessagePage>,
  );

if (isRoom) show(<RoomPage route={route} id={id} />);
else if (id && route === 'embed' && !rest.join(''))
  import('./pages/embed/embed-page.tsx').then(({ EmbedPage }) => show(<EmbedPage id={id} />));
else if (route === 'solo' && !id)
  import('./pages/solo/solo-page.tsx').then(({ SoloPage }) => show(<SoloPage />), offerReload);
else if (route === 'learn' && !id)
  import('./pages/learn/learn-page.tsx').then(({ LearnPage }) => show(<LearnPage />), offerReload);
else if (route === 'join' && !id)
  import('./pages/lobby/join-form.tsx').then(({ JoinPage }) => show(<JoinPage />), offerReload);
else if (route === '' || route === 'index.html')
  import('./pages/lobby/lobby.tsx').then(({ Lobby }) => show(<Lobby />), offerReload);
else show(<UnknownPage />);

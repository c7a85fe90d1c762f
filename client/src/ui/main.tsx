import { render } from 'preact';
import { absorbDoubleClicks } from '../tools/shield.ts';
import { Lobby } from './lobby/lobby.tsx';
import { RoomPage } from './room/room-page.tsx';
import { UnknownPage } from './unknown-page.tsx';
import './styles/index.css';

absorbDoubleClicks();
const [, route, id] = location.pathname.split('/');
const other = route === '' || route === 'index.html' ? <Lobby /> : <UnknownPage />;
const page = id && (route === 'r' || route === 'watch') ? <RoomPage route={route} id={id} /> : other;
render(page, document.getElementById('page') as HTMLElement);

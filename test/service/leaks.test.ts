// Each of a room's keys goes into every kind of text, and is sought in all that a weaker link can fetch.
import { expect, test } from 'vitest';
import { createRoom } from '../support/colife-process.ts';
import { api, colife, connect, join, post, scratch, serve } from './harness.ts';

const BOX = { x: 0, y: 0, width: 8, height: 8 };
const FILES = ['rle', 'cells', 'lif', 'mc', 'png', 'gif?from=0&to=1'].map((format) => `/pattern.${format}`);

/** As people paste them: bare, in capitals, in a link, encoded in another link, and cut short. */
const SPELLINGS = [
  (key) => key,
  (key) => key.toUpperCase(),
  (key) => `(x?to=%2F${key}s)`,
  (key, kind) => `${kind === 'host' ? '#host=' : '/'}${key.slice(0, 20)}`,
];

/** A host writes the text wherever text can go, and a ballot about it stays open. */
async function writeEverywhere(url, { id, host, helper }, text, at) {
  await host.rename(text);
  const file = `#N ${text}\n#O ${text}\n#C ${text}\nx = 3, y = 1\n3o!`;
  const { uploadId } = (await post(url, `/api/rooms/${id}/uploads`, file)).body;
  await host.configure({ name: text, policy: 'anyone' });
  await host.propose({ kind: 'load', uploadId });
  await host.draw([[at, 5]]);
  await host.relabel({ add: [{ text, ...BOX }] });
  await host.say(text);
  const snapshot = await host.saveSnapshot(text);
  await helper.rename(`${text}.`);
  await host.protect({ box: { ...BOX, x: 100 }, playerIds: [host.self.id] });
  await host.present();
  await host.configure({ policy: 'vote' });
  host.propose({ kind: 'restore', snapshotId: snapshot.id }).catch(() => {});
  await expect.poll(() => helper.ballot).not.toBeNull();
}

async function fetched(address) {
  const response = await fetch(address);
  return [...response.headers, Buffer.from(await response.arrayBuffer()).toString('latin1')];
}

async function fromBroadcast(root) {
  const { recording, segment } = await (await fetch(`${root}/broadcast`)).json();
  const paths = [`/${recording}/${segment}/key`, `/${recording}/${segment}`, '/snapshots', '/graph'];
  return Promise.all(paths.map((path) => fetched(`${root}/broadcast${path}`)));
}

async function fromSocket({ events, ask }) {
  const answers = [await ask('snapshots', null), await ask('history', {})];
  // These are refused in words that quote an area's owner, and the open ballot's title.
  answers.push(await ask('relabel', { add: [{ text: 'Mine', x: 101, y: 1 }] }));
  answers.push(await ask('propose', { kind: 'run' }));
  return [events, answers];
}

async function overHttp(url, door, query) {
  const root = `${url}/api/${door}`;
  const [{ id: snapshot }] = (await (await connect(url, query)).ask('snapshots', null)).value;
  const paths = ['', '/universe', '/thumbnail.png', `/pattern.rle?snapshot=${snapshot}`, ...FILES];
  const fork = (await post(root, '/forks', {})).body;
  return [
    await Promise.all(paths.map((path) => fetched(root + path))),
    await fetched(`${url}/api/rooms/${fork.id}/pattern.rle`),
  ];
}

/** By kind of link, all that it can fetch. Each also gets whatever the weaker ones do. */
async function everythingSeen(url, { id, watchId, viewId }, listeners) {
  const view = [
    await fromBroadcast(`${url}/api/view/${viewId}`),
    await fetched(`${url}/embed/${viewId}`),
    await fetched(`${url}/api/view/${viewId}/thumbnail.png`),
    (await fetched(`${url}/r/${id}`)).at(-1),
  ];
  const watch = [
    view,
    await fromBroadcast(`${url}/api/watch/${watchId}`),
    await fromSocket(listeners.watch),
    await fromSocket(await connect(url, { watch: watchId })),
    await overHttp(url, `watch/${watchId}`, { watch: watchId }),
    await fetched(`${url}/watch/${watchId}`),
  ];
  const room = [
    await fromSocket(listeners.room),
    await overHttp(url, `rooms/${id}`, { room: id }),
    await fetched(`${url}/api/rooms`),
  ];
  const asText = (value) => JSON.stringify(value).toLowerCase();
  return { view: asText(view), watch: asText([watch, room.at(-1)]), room: asText([watch, room]) };
}

async function furnishedRoom(url) {
  const room = await createRoom(url, { listing: 'watch' });
  const host = await join(room.link, { hostKey: room.hostKey });
  await host.view(BOX);
  const listeners = {
    room: await connect(url, { room: room.id }),
    watch: await connect(url, { watch: room.watchId }),
  };
  return { ...room, host, helper: await join(room.link), listeners };
}

const WEAKER = { host: ['room', 'watch', 'view'], room: ['watch', 'view'], watch: ['view'] };

test('no key is found in anything that a weaker link can fetch, also once it has been replaced', async () => {
  const { url } = await serve();
  for (const [kind, weaker] of Object.entries(WEAKER)) {
    const room = await furnishedRoom(url);
    const { host, listeners } = room;
    const key = room[{ host: 'hostKey', room: 'id', watch: 'watchId' }[kind]];
    async function expectHidden(links) {
      const seen = await everythingSeen(url, links, listeners);
      for (const reader of weaker) {
        expect(seen[reader], `${kind} by ${reader}`).not.toContain(key.slice(4, 16));
        expect(seen[reader]).toContain(`[${kind === 'room' ? 'player' : kind} link]`);
      }
      if (kind !== 'host') expect(seen[kind]).toContain(key.slice(0, 20));
    }
    for (const [at, spell] of SPELLINGS.entries()) {
      const text = spell(key, kind);
      // That spelling of a host key is too long for a name.
      if (kind === 'host' && at === 2) await host.say(text);
      else await writeEverywhere(url, room, text, at);
    }
    await expectHidden(room);
    await writeEverywhere(url, room, key, 4);
    await expectHidden(room);

    await host.replaceLink({ host: 'host', room: 'player', watch: 'spectator' }[kind]);
    await expectHidden({ ...host.access, id: host.access.playId });
  }
});

test('a view id shows cells, name and labels, and leads to no chat, no player and no other id', async () => {
  const { url } = await serve();
  const { id, watchId, viewId, hostKey, host, helper, ...room } = await furnishedRoom(url);
  const viewer = await join(`${url}/embed/${viewId}`);
  await writeEverywhere(url, { id, host, helper, ...room }, 'Zebedee', 0);
  await host.configure({ name: 'On show', brief: 'A blinker' });
  await host.relabel({ remove: [{ text: 'Zebedee', ...BOX }], add: [{ text: 'Blinker', ...BOX }] });
  await expect.poll(() => viewer.labels, { timeout: 20_000 }).toEqual([{ text: 'Blinker', ...BOX }]);
  await expect.poll(() => [viewer.state.name, viewer.population]).toEqual(['On show', 4]);
  expect([viewer.chat, viewer.presence.players, viewer.ballot]).toEqual([[], [], null]);

  const root = `${url}/api/view/${viewId}`;
  const { recording, segment } = (await api(root, '/broadcast')).body;
  const keyframe = await fetched(`${root}/broadcast/${recording}/${segment + 2}/key`);
  const seen = JSON.stringify([keyframe, await fetched(`${root}/broadcast/snapshots`)]);
  expect(seen).toContain('On show');
  for (const secret of ['Zebedee', host.self.id, helper.self.id, id, watchId])
    expect(seen).not.toContain(secret);
  const closed = ['', '/pattern.rle', '/universe'].map((path) => `/api/view/${viewId}${path}`);
  for (const path of [...closed, `/api/watch/${viewId}`, `/api/rooms/${viewId}`, `/api/view/${id}/broadcast`])
    expect((await api(url, path)).status, path).toBe(404);
  expect((await post(root, '/forks', {})).status).toBe(404);
  await expect(connect(url, { watch: viewId })).rejects.toMatchObject({ code: 'not-found' });

  const next = await host.replaceLink('view');
  const statuses = (view) =>
    Promise.all(
      ['broadcast', 'thumbnail.png'].map(
        async (path) => (await fetch(`${url}/api/view/${view}/${path}`)).status,
      ),
    );
  expect([await statuses(viewId), await statuses(next)]).toEqual([
    [404, 404],
    [200, 200],
  ]);
});

test('colife rooms host-link replaces the host key, whether or not the room is loaded', async () => {
  const data = scratch();
  const { url } = await serve({ data });
  const { id, link, viewId, hostKey } = await createRoom(url);
  const hostLink = async (given) =>
    (await colife(['rooms', 'host-link', given, '--data', data])).stdout.trim();
  const isHost = async (key) => (await join(link, { hostKey: key })).self.host;

  const [path, second] = (await hostLink(viewId)).split('#host=');
  const holder = await join(link, { hostKey: second });
  expect([path, await isHost(hostKey), holder.self.host]).toEqual([`/r/${id}`, false, true]);

  const [whole, third] = (await hostLink(link)).split('#host=');
  await expect.poll(() => [holder.self.host, holder.status]).toEqual([false, 'online']);
  expect([whole, await isHost(second), await isHost(third)]).toEqual([link, false, true]);
  await holder.say(`${hostKey} ${second} ${third}`);
  await expect.poll(() => holder.chat.at(-1)?.text).toBe('[host link] [host link] [host link]');
  const remove = (key) =>
    fetch(`${url}/api/rooms/${id}`, { method: 'DELETE', headers: { authorization: `Bearer ${key}` } });
  expect([(await remove(second)).status, (await remove(third)).status]).toEqual([403, 204]);
});

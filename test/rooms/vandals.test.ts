import { expect, test } from 'vitest';
import { sortCells } from '../support/plain-life.ts';
import { block, EVERYWHERE, hostedRoom } from './people-setup.ts';
import { GLIDER, socketOf } from './world.ts';

const said = ({ chat }) => chat.filter(({ author }) => author).map(({ text }) => text);
const names = (people) => people.map(({ name }) => name);

test.each(['present', 'gone', 'gone since before a restart'])(
  'one action removes a vandal who is %s, with their edits, reverts and chat lines',
  async (where) => {
    const {
      world,
      host,
      players: [ann, vic],
      join,
      done,
      restart,
    } = await hostedRoom(['Ann', 'Vic'], { pattern: GLIDER });
    const glider = await world.cells();
    const first = await done(ann.draw(block(-20, 0)));
    await done(ann.say('hello'));
    await done(ann.propose({ kind: 'step', generations: 8 }));
    await done(vic.propose({ kind: 'revert', edits: [first.id] }));
    await done(vic.edit({ clearBox: EVERYWHERE }));
    await done(vic.propose({ kind: 'rule', rule: 'B3/S2345' }));
    for (const text of ['ha', 'ha ha']) await done(vic.say(text));
    await done(ann.propose({ kind: 'step', generations: 32 }));
    await done(ann.draw(block(-30, 0)));
    if (where !== 'present') vic.leave();
    await world.clock.advance(20);
    if (where.endsWith('restart')) await restart();
    const lists = await done(host.people('vi'));
    expect(names(where === 'present' ? lists.players : lists.away)).toEqual(['Vic']);

    expect(await done(host.removeVandal(vic.self.id))).toEqual({ edits: 2, lines: 2 });
    const flown = glider.map(([x, y]) => [x + 10, y + 10]);
    expect(await world.cells()).toEqual(sortCells([...flown, ...block(-20, 0), ...block(-30, 0)]));
    expect([host.generation, host.state.rule]).toEqual([40, 'B3/S23']);
    expect(said(ann)).toEqual(['hello']);

    await restart();
    expect(said(await join('Newcomer'))).toEqual(['hello']);
    expect(await world.refusal(join('Vic'))).toBe('removed');
    expect(await done(host.people())).toMatchObject({ away: [], removed: [{ name: 'Vic' }] });
    await done(host.letBack(vic.self.id));
    expect(await world.refusal(join('Vic'))).toBe('accepted');
    expect(await world.refusal(host.letBack(vic.self.id))).toBe('not-found');
  },
);

test('what a vandal sends while being removed is taken back too, also for someone who was cut off', async () => {
  const {
    world,
    host,
    players: [ann, vic],
    done,
  } = await hostedRoom(['Ann', 'Vic']);
  await done(vic.say('first'));
  socketOf(ann).cut();
  const removal = host.removeVandal(vic.self.id);
  for (let burst = 0; burst < 20; burst++) {
    for (const sent of [vic.say('spam'), vic.draw(block(burst * 4, 0))]) sent.catch(() => {});
    await world.clock.advance(0.5);
  }
  await done(removal);
  await world.clock.advance(1000);
  expect([await world.cells(), said(host), said(ann), said(world.storage.room)]).toEqual([[], [], [], []]);
  expect(vic.closedBy.code).toBe('removed');
});

test('spectators are not shown a player link in the chat, as it is said or when they join', async () => {
  const { world, host, join, done } = await hostedRoom([]);
  const early = await join('Early', { spectate: true });
  const { id } = world.room;
  const lines = [
    `come to http://example.org/r/${id}#host=secret now`,
    `the id is ${id.toUpperCase()}.`,
    'mine: example.org/r/0123456789abcdefghjkmnpq',
    `see reddit.com/r/cellular_automata and /watch/${host.watchId}`,
  ];
  for (const text of lines) await done(host.say(text));
  const shown = ['come to [player link] now', 'the id is [player link]', 'mine: [player link]', lines[3]];
  expect([said(early), said(await join('Late', { spectate: true })), said(host)]).toEqual([
    shown,
    shown,
    lines,
  ]);
});

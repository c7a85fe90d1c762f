import { randomInt } from 'node:crypto';
import { Refusal } from '@colife/shared/refusal.ts';
import { type Request, Router } from 'express';
import type { Store } from '../store/store.ts';
import type { AddressLimits } from './address-limits.ts';
import { factsOf } from './request-facts.ts';

/** Letters alone need no second keyboard on a phone, and without vowels they spell no words. */
const LETTERS = 'BCDFGHJKLMNPQRSTVWXZ';
const LENGTH = 7;
const CODE = new RegExp(`^[${LETTERS}]{${LENGTH}}$`);
const LIFETIME_MS = 30 * 60_000;

/** `hostedRoom` gives the id of the request's room, and refuses anyone but its host. */
export function joinCodeRoutes(
  store: Store,
  limits: AddressLimits,
  hostedRoom: (request: Request) => Promise<string>,
): Router {
  const router = Router({ caseSensitive: true });

  router.post('/rooms/:id/code', async (request, response) => {
    const roomId = await hostedRoom(request);
    const given = { code: '', link: request.params.id, until: Date.now() + LIFETIME_MS };
    do given.code = Array.from({ length: LENGTH }, () => LETTERS[randomInt(LETTERS.length)]).join('');
    while (!(await store.call('setJoinCode', roomId, given)));
    response.status(201).json({ code: given.code, remainingMs: LIFETIME_MS });
  });

  router.get('/codes/:code', async (request, response) => {
    const { address } = factsOf(request);
    await limits.wrongCodes.spend(address);
    const code = request.params.code.replace(/[\s-]/g, '').toUpperCase();
    const id = CODE.test(code) && (await store.call('findJoinCode', code, Date.now()));
    if (!id) throw new Refusal('not-found', 'No room has that code. Check it, or ask for a new one.');
    limits.wrongCodes.refund(address);
    response.json({ id });
  });

  return router;
}

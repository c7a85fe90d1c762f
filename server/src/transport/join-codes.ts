import { Refusal } from '@colife/shared/refusal.ts';
import { type Request, Router } from 'express';
import { asJoinCode, isCodeOf, randomJoinCode } from '../room/join-code.ts';
import type { Store } from '../store/store.ts';
import type { AddressLimits } from './address-limits.ts';
import { factsOf } from './request-facts.ts';

const LIFETIME_MS = 30 * 60_000;

/** `hostedRoom` gives the request's room, and refuses anyone but its host. */
export function joinCodeRoutes(
  store: Store,
  limits: AddressLimits,
  hostedRoom: (request: Request) => Promise<{ id: string; hostKeyHash: string }>,
): Router {
  const router = Router({ caseSensitive: true });

  router.post('/rooms/:id/code', async (request, response) => {
    const room = await hostedRoom(request);
    const given = { code: '', link: request.params.id, until: Date.now() + LIFETIME_MS };
    do given.code = randomJoinCode(room.hostKeyHash);
    while (!(await store.call('setJoinCode', room.id, given)));
    response.status(201).json({ code: given.code, remainingMs: LIFETIME_MS });
  });

  router.get('/codes/:code', async (request, response) => {
    const { address } = factsOf(request);
    await limits.wrongCodes.spend(address);
    const code = asJoinCode(request.params.code);
    const found = code && (await store.call('findJoinCode', code, Date.now()));
    // No mask knows the codes of a replaced host key.
    if (!found || !isCodeOf(found.hostKeyHash, code))
      throw new Refusal('not-found', 'No room has that code. Check it, or ask for a new one.');
    limits.wrongCodes.refund(address);
    response.json({ id: found.link });
  });

  return router;
}

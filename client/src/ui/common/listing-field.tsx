import type { Listing } from '@colife/shared/protocol/model.ts';
import { useSignal } from '@preact/signals';
import type { JSX } from 'preact';
import { Select, tiedTo } from './fields.tsx';
import { LISTING_EFFECTS, LISTINGS } from './wording.ts';

/** For a room that is about to be made: nobody finds it unless its maker chooses so. */
export function ListingField(): JSX.Element {
  const listing = useSignal<Listing>('unlisted');
  return (
    <>
      <Select label="In the lobby" name="listing" options={LISTINGS} {...tiedTo(listing)} />
      <p class="hint">{LISTING_EFFECTS[listing.value]}</p>
    </>
  );
}

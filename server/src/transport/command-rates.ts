import { COMMANDS, type Command, type RateKind } from '@colife/shared/protocol/commands.ts';
import { type Rate, RateLimit } from './rate-limit.ts';

/** For one person in one room, over all their tabs and reconnections. */
const RATES: Record<RateKind, Rate> = {
  edits: { what: 'edits', points: 1000, seconds: 5 },
  moves: { what: 'moves of the view and the pointer', points: 600, seconds: 5 },
  queries: { what: 'queries', points: 150, seconds: 5 },
  proposals: { what: 'proposals and votes', points: 300, seconds: 5 },
  chat: { what: 'chat lines', points: 20, seconds: 10 },
  upkeep: { what: 'changes of names, settings and snapshots', points: 60, seconds: 10 },
};

/** A new token is a new person, so an address has a limit too: this many people's worth. */
const PEOPLE_PER_ADDRESS = 10;
/** An edit counts once more for each of these. */
const EDIT_BYTES_PER_POINT = 16_384;

export interface Sender {
  person: string;
  address: string;
}

export class CommandRates {
  private readonly limits = {} as Record<RateKind, { person: RateLimit; address: RateLimit }>;

  constructor({ rateScale, addressLimit }: { rateScale: number; addressLimit: number }) {
    const addressScale = addressLimit > 0 ? rateScale * Math.max(PEOPLE_PER_ADDRESS, addressLimit / 10) : 0;
    for (const [kind, rate] of Object.entries(RATES)) {
      this.limits[kind as RateKind] = {
        person: new RateLimit(rate, rateScale),
        address: new RateLimit({ ...rate, what: `${rate.what} from your address` }, addressScale),
      };
    }
  }

  /** Calls that pass resolve in the order in which they were made. */
  async spend({ person, address }: Sender, command: Command): Promise<void> {
    const { rate } = COMMANDS[command.name];
    if (!rate) return;
    const limits = this.limits[rate];
    const bytes = command.name === 'edit' ? command.payload.change.length : 0;
    const cost = 1 + Math.floor(bytes / EDIT_BYTES_PER_POINT);
    await limits.person.spend(person, cost);
    await limits.address.spend(address, cost);
  }
}

/** Reads one copy of a quote file after another, and tells a half-written copy from a market that has changed. */
import { InputError } from '../errors';
import type { LiveOptions } from '../quotes/chain/written';
import { openQuotes } from '../quotes/read';
import { CUT_OFF, type Reading } from '../quotes/reading';
import { isSameUnderlying } from '../timeline/timeline';
import { DEFAULT_MAX_AGE, readLive, type Update, updateOf } from './update';

/** What a file or an address held at one moment. */
export interface Copy {
  readonly name: string;
  readonly bytes: Uint8Array;
  /** When it was written or arrived, in milliseconds since 1970. */
  readonly receivedAt: number;
}

/** How a copy ends. */
interface Ending {
  readonly quotes: number;
  readonly lastContract: string;
  readonly hasLineEnd: boolean;
}

interface Read {
  readonly update: Update;
  readonly ending: Ending;
}

/** Copies that have ended early for this long are taken to be whole: contracts have left the end of the table. */
const PATIENCE_MS = 5000;
const LINE_FEED = 10;

function endingOf({ bytes }: Copy, { quotes }: Reading): Ending {
  const { series, strike, side } = quotes.at(-1)!;
  const lastContract = [series?.expiry ?? series?.T.toFixed(3), strike, side].join();
  // The last byte of a compressed file is a line feed only by chance.
  const hasLineEnd = bytes.at(-1) === LINE_FEED && !bytes.subarray(0, 100).includes(0);
  return { quotes: quotes.length, lastContract, hasLineEnd };
}

const endsEarly = (before: Ending, now: Ending): boolean =>
  (before.hasLineEnd && !now.hasLineEnd) || (now.quotes < before.quotes && now.lastContract !== before.lastContract);

export class CopyReader {
  #latest?: { readonly copy: Copy; readonly read: Promise<Read> };
  #good?: Read;
  #endedEarlyAt?: number;

  constructor(private readonly options: LiveOptions) {}

  /** The same copy gives the very same update. Throws an InputError for a copy that must not take the last one's place. */
  async read(copy: Copy): Promise<Update> {
    if (copy !== this.#latest?.copy) this.#latest = { copy, read: this.#parse(copy) };
    const read = await this.#latest.read;
    if (this.#good) this.#checkAgainst(this.#good, read);
    this.#good = read;
    this.#endedEarlyAt = undefined;
    return read.update;
  }

  async #parse(copy: Copy): Promise<Read> {
    const options: LiveOptions = { maxAge: DEFAULT_MAX_AGE, ...this.options };
    const reading = readLive(await openQuotes(copy.bytes, options), options.date, copy.receivedAt);
    if (reading.assumptions.includes(CUT_OFF))
      throw new InputError('half-written', 'The table ends in the middle of a row, so it is only half written.');
    return { update: updateOf(copy.name, reading, copy.receivedAt), ending: endingOf(copy, reading) };
  }

  #checkAgainst(good: Read, { update, ending }: Read): void {
    if (!isSameUnderlying(good.update.market, update.market)) {
      const message = `${update.name} holds quotes of ${update.market.underlying ?? 'another underlying'}, which are not the ones being followed.`;
      throw new InputError('other-underlying', message);
    }
    if (!endsEarly(good.ending, ending)) return;
    this.#endedEarlyAt ??= Date.now();
    if (Date.now() - this.#endedEarlyAt < PATIENCE_MS)
      throw new InputError('half-written', 'The table ends earlier than it did, so it may be only half written.');
  }
}

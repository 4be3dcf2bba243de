import { InputError } from '../../errors';
import type { Market } from '../../market/surface';
import type { Reading } from '../../quotes/reading';
import { reportFault } from '../faults';
import { fileError, loadQuotes, type QuoteFlags } from './quote-options';

/** The flag, if one is given, whose price holds for one day only. */
export function oneDayFlag({ spot, forward }: QuoteFlags): string | undefined {
  return spot !== undefined ? '--spot' : forward !== undefined ? '--forward' : undefined;
}

/** Runs the job on each file's quotes in turn. A file that fails is reported, and the others go on. */
export async function eachMarket(
  files: readonly string[],
  flags: QuoteFlags,
  job: (file: string, market: Market, reading: Reading) => Promise<void>,
): Promise<void> {
  const flag = oneDayFlag(flags);
  let first: { file: string; day?: string } | undefined;
  for (const file of files) {
    try {
      const reading = await loadQuotes(file, flags);
      const { surface, day } = reading;
      first ??= { file, day };
      if (flag && day !== first.day) {
        throw new InputError('bad-option', `${file}: ${flag} holds for one day, and ${first.file} is of another`);
      }
      await job(file, surface, reading).catch((error: unknown) => Promise.reject(fileError(file, error)));
    } catch (error) {
      reportFault(error);
    }
  }
}

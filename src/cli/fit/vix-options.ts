/** The VIX's quotes beside an index's, on the command line. */
import type { Command } from 'commander';
import { MAX_VIX_WEIGHT } from '../../calibration/types';
import { InputError } from '../../errors';
import type { Market } from '../../market/surface';
import { checkPair, doubtAboutPair } from '../../market/vix';
import type { Reading } from '../../quotes/reading';
import { optionsForVix } from '../../quotes/vix';
import { decimal } from '../arguments';
import { loadQuotes, type QuoteFlags } from '../quotes/quote-options';

export interface VixFlags {
  readonly vix?: string;
  readonly vixWeight?: number;
}

export function addVixOptions(command: Command): Command {
  return command
    .option('--vix <file>', 'VIX options of the same moment, to fit together with the index’s')
    .option(
      '--vix-weight <weight>',
      'how much the VIX counts against the index (default: 1)',
      decimal(0, MAX_VIX_WEIGHT),
    );
}

/** From the file that `--vix` names, on the index's day if it has several, or else from the index's own file. */
export async function vixBeside(index: Reading, flags: QuoteFlags & VixFlags): Promise<Market | undefined> {
  if (!flags.vix) return index.vix;
  const { surface } = await loadQuotes(flags.vix, optionsForVix(flags), index.surface.quoteTime);
  checkPair(index.surface, surface);
  const doubt = doubtAboutPair(index.surface, surface);
  if (doubt) throw new InputError('bad-vix', doubt);
  return surface;
}

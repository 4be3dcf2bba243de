import { InvalidArgumentError, Option, type Command } from 'commander';
import {
  CURVE_CHOICES,
  MAX_STARTS,
  PRICER_CHOICES,
  WEIGHT_CHOICES,
  type CalibrationOptions,
  type Fit,
} from '../../calibration/types';
import { flagMessages } from '../../calibration/report/flag-messages';
import { cannotFitVix, fitsVix, JOINT_MODEL } from '../../calibration/vix/joint';
import { InputError } from '../../errors';
import { clockRecord, clockTime, type RunningClock } from '../../market/clock';
import { eventDates } from '../../market/events';
import { applyLimits, quotesToFit } from '../../market/limits';
import type { Market } from '../../market/surface';
import { mayHaveVix } from '../../market/vix';
import type { Params } from '../../math/parameter';
import type { Model } from '../../models/model';
import { takesCurve } from '../../models/own-curve';
import { modelById, switchJumps } from '../../models/registry';
import { inCalendarTime } from '../../surface/vol-surface';
import { wholeNumber } from '../arguments';
import { HOLD_RATIO } from '../backtest/dynamics-options';
import { eachMarket } from '../quotes/each-market';
import { addExportOptions, checkExportNames, type ExportFlags, exportGrids } from '../marks/export-options';
import { eventsUnder, type FitExtras, fitRecord, fitTable } from './fit-output';
import { addQuoteOptions, type QuoteFlags } from '../quotes/quote-options';
import { addTuningOptions, type TuningFlags, tuningFor, tuningOf } from '../quotes/tuning-options';
import { addVixOptions, vixBeside, type VixFlags } from './vix-options';
import { quotedRanges } from '../../surface/quoted';

export type FitFlags = QuoteFlags &
  TuningFlags &
  Pick<CalibrationOptions, 'curve' | 'weights' | 'pricer' | 'starts' | 'seed'> & {
    model?: string;
    jumps?: boolean;
    fix?: Params;
    json?: boolean;
  };

function collectFixed(text: string, earlier: Params = {}): Params {
  const pairs = text.split(',').map((pair) => {
    const [name, value = '', extra] = pair.split('=').map((part) => part.trim());
    if (name && value && extra === undefined && Number.isFinite(Number(value))) return [name, Number(value)];
    throw new InvalidArgumentError('Write it as NAME=VALUE, such as H=0.1.');
  });
  return { ...earlier, ...Object.fromEntries(pairs) };
}

export function addFitOptions(command: Command): Command {
  command
    .option('--model <id>', 'see `smilefit models` (default: rheston, or with the VIX pdv with jumps)')
    .option('--jumps', 'add jumps, down and up, to the model')
    .addOption(new Option('--curve <kind>', 'the forward variance curve (default: adjusted)').choices(CURVE_CHOICES))
    .addOption(
      new Option('--weights <kind>', 'by spread under a robust loss, or plain least squares')
        .choices(WEIGHT_CHOICES)
        .default('spread'),
    )
    .addOption(new Option('--pricer <name>', 'the pricer to fit with').choices(PRICER_CHOICES).default('network'))
    .option('--fix <name=value>', 'hold a parameter; may be repeated', collectFixed)
    .option('--starts <n>', 'starts to run side by side (default: by curve)', wholeNumber(1, MAX_STARTS))
    .option('--seed <n>', 'seeds the starts, and any paths', wholeNumber(0), 1)
    .option('--json', 'print a line of JSON for each fit');
  return addQuoteOptions(addTuningOptions(command));
}

export function modelOf({ model, jumps }: FitFlags, vix?: Market): string {
  const id = model ?? (vix ? JOINT_MODEL : 'rheston');
  return jumps ? switchJumps(id, true) : id;
}

/** What a fit takes of the VIX. A model that cannot fit it is fitted to the index alone, and says so. */
export function vixOptions(
  model: Model,
  vix: Market | undefined,
  { vixWeight }: VixFlags,
  clock?: RunningClock,
): CalibrationOptions {
  if (vix && fitsVix(model)) return { vix, vixWeight, clock };
  if (vix) console.error(cannotFitVix(model));
  return {};
}

export function fitOptions({ curve, weights, pricer, starts, seed, fix }: FitFlags): CalibrationOptions {
  return { curve, weights, pricer, starts, seed, fixed: fix };
}

async function calibrateFiles(
  files: string[],
  flags: FitFlags & ExportFlags & VixFlags & { eachExpiry?: boolean; holdRatio?: boolean },
): Promise<void> {
  // Bad flags are refused before any file is read.
  tuningOf(flags);
  checkExportNames(files, flags);
  const [{ calibrate }, { withArbitrageCheck }, { networkSurface }, { loadNetwork }, { impliedVix }] =
    await Promise.all([
      import('../../calibration/calibrate'),
      import('../../calibration/report/result'),
      import('../../pricing/surfaces'),
      import('../../node/load'),
      import('../../vix/implied'),
    ]);
  const chosen = modelById(modelOf(flags));
  if (flags.curve && !takesCurve(chosen))
    console.error(`${chosen.label}'s parameters fix its curve, so --curve does not apply`);
  if (flags.vix && files.length > 1)
    throw new InputError('bad-option', '--vix goes with one file of the index’s quotes');
  await eachMarket(files, flags, async (file, market, reading) => {
    const vix = flags.eachExpiry ? undefined : await vixBeside(reading, flags);
    const network = await loadNetwork(modelOf(flags, vix));
    const { model } = network;
    const tuning = tuningFor(market, flags);
    const quotes = quotesToFit(market, tuning);
    const tradingClock = clockRecord(market, tuning.clock);
    const held =
      flags.holdRatio && (await (await import('../backtest/earlier-days')).dynamicsFor(file, reading, flags));
    const options = {
      ...fitOptions(flags),
      ratios: held ? held.ratios : undefined,
      ...vixOptions(model, vix, flags, tradingClock),
      eventDates: eventDates(tuning.clock),
    };
    const title = tradingClock ? `${file}, in trading time` : file;
    const print = (fit: Fit, heading: string, extra: FitExtras): void => {
      if (flags.json) for (const message of flagMessages(fit)) console.error(`${heading}: ${message}`);
      console.log(
        flags.json
          ? JSON.stringify({ ...fitRecord(network, fit), ...extra, tradingClock, file })
          : fitTable(heading, network, fit, extra),
      );
    };
    if (flags.eachExpiry) {
      for (const slice of quotes.slices) {
        const { T, expiry } = slice;
        print(await calibrate(network, { slices: [slice] }, options), `${title}, ${expiry ?? `T = ${T}`}`, {
          T,
          expiry,
        });
      }
      return;
    }
    const fit = await withArbitrageCheck(network, await calibrate(network, quotes, options));
    const hasVix = vix || (market.underlying && mayHaveVix(market));
    print(fit, title, {
      events: eventsUnder(market, tuning),
      impliedVix: hasVix ? await impliedVix(network, fit, market, vix, tradingClock) : undefined,
    });
    const { price } = networkSurface(network, fit.params, fit.curve);
    const surface = {
      price: inCalendarTime(price, clockTime(market, tuning.clock)),
      quoted: quotedRanges(applyLimits(market, tuning.limits)),
    };
    await exportGrids(file, flags, market, surface, model.label);
  });
}

export function addCalibrateCommand(program: Command): void {
  const command = program
    .command('calibrate')
    .description('fit a model to each file of quotes')
    .argument('<files...>', 'quote files');
  addFitOptions(addVixOptions(addExportOptions(command)))
    .addOption(new Option('--hold-ratio', HOLD_RATIO).conflicts('eachExpiry'))
    .addOption(
      new Option('--each-expiry', 'fit each expiry by itself, as is usual for SABR').conflicts(['export', 'vix']),
    )
    .addHelpText('after', '\nExample:\n  smilefit calibrate quotes.csv --model rheston --curve piecewise --fix H=0.1')
    .action(calibrateFiles);
}

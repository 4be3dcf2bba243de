/** What the earlier days of a quote file teach about how smiles move, for the commands that work on one day. */
import { range } from 'd3-array';
import type { RatioTarget } from '../../calibration/terms/ratio-term';
import { learnDynamics, type SmileDynamics } from '../../dynamics/history';
import { HALF_LIFE } from '../../dynamics/moves';
import { ratioTargets } from '../../dynamics/ratios';
import { chosenRule, PRIOR_RULE, type SmileRule } from '../../dynamics/rule';
import { InputError, orInputError } from '../../errors';
import { YEAR_MS } from '../../market/instants';
import { SHAPE_MODEL } from '../../marks/mark';
import { loadNetwork } from '../../node/load';
import type { Reading } from '../../quotes/reading';
import { snapshotOf } from '../../timeline/read';
import type { Snapshot } from '../../timeline/snapshot';
import { oneDayFlag } from '../quotes/each-market';
import type { QuoteFlags } from '../quotes/quote-options';
import { type TuningFlags, tuningOf } from '../quotes/tuning-options';
import type { DynamicsFlags } from './dynamics-options';

type Flags = QuoteFlags & TuningFlags & DynamicsFlags;

/** Older days would have under a hundredth of the weight, which is not worth their marks. */
const MEMORY_MS = 7 * HALF_LIFE * YEAR_MS;

/** The file's snapshots up to the one that was read. One that cannot be read is passed over, with the reason. */
function* snapshotsUpTo(file: string, reading: Reading): Generator<Snapshot> {
  const read = (day: string, snapshot?: number): Reading | undefined => {
    const found = orInputError(() => reading.readDay(day, snapshot));
    if (!(found instanceof InputError)) return found;
    console.error(`${file}: Nothing is learned from ${day}. ${found.message}`);
    return undefined;
  };
  const today = reading.day!;
  for (const day of reading.days.filter((each) => each <= today && Date.parse(today) - Date.parse(each) < MEMORY_MS)) {
    const last = day === today ? reading : read(day);
    const earlier = range(1, last?.snapshot ?? 0).map((snapshot) => read(day, snapshot));
    for (const found of [...earlier, last]) if (found) yield snapshotOf(file, found);
  }
}

const NOTHING = { rule: PRIOR_RULE, ratios: [] };

async function learnedUpTo(
  file: string,
  reading: Reading,
  flags: Flags,
): Promise<Pick<SmileDynamics, 'rule' | 'ratios'>> {
  // A day that the file does not list is one that --date has put in the place of the file's own.
  const place = reading.days.indexOf(reading.day!);
  if (place < 0 || (place === 0 && reading.snapshot === 1)) return NOTHING;
  if (oneDayFlag(flags)) {
    console.error(`${file}: Nothing is learned from the earlier days, as ${oneDayFlag(flags)} holds for one day.`);
    return NOTHING;
  }
  const learned = await learnDynamics(await loadNetwork(SHAPE_MODEL), snapshotsUpTo(file, reading), tuningOf(flags));
  for (const { date, problem } of learned.skipped)
    console.error(`${file}: Nothing is learned from ${date}. ${problem}`);
  return learned;
}

export interface Dynamics {
  readonly rule: SmileRule;
  /** What to hold a fit to, with --hold-ratio. */
  readonly ratios?: readonly RatioTarget[];
}

/** The earlier days are marked only if the flags need them. */
export async function dynamicsFor(file: string, reading: Reading, flags: Flags): Promise<Dynamics> {
  const { dynamics = 'learned', holdRatio } = flags;
  const { rule, ratios } = dynamics === 'learned' || holdRatio ? await learnedUpTo(file, reading, flags) : NOTHING;
  if (holdRatio && ratios.length === 0) {
    throw new InputError('bad-option', `--hold-ratio needs three earlier moves, which ${file} does not have`);
  }
  return { rule: chosenRule(dynamics, rule), ratios: holdRatio ? ratioTargets(ratios) : undefined };
}

/** Values on paths, under the model with a leverage that is fitted anew to each shock's vols, on the same random numbers. */
import { group, pairs, sort } from 'd3-array';
import { expiryOf, type Paths, type Payoff } from '../../paths/payoff';
import type { Scenario, Simulation } from '../../paths/scenarios';
import { productOf, termOf } from '../../products/registry';
import { payoffLeft, type Unit } from '../../products/unit';
import { processIn, type World } from '../../products/world';
import { noCarry } from '../../market/carry';
import { type VolPricer, volsAtForward } from '../../surface/vol-surface';
import { controlled } from './controls';
import { type Shock, shocked } from './shocks';

/** One unit under one shock. */
export interface OnPaths {
  readonly unit: Unit;
  readonly shock: Shock;
  /** The unit after the shock. */
  readonly moved: Unit;
  onEstimate(value: number): void;
  /** Only under a unit's first shock. */
  onCorrection?(correction: number): void;
  onCallChances?(chances: number[]): void;
}

/** Products share paths if their terms lie within one power of this, so that none takes its steps from a very different one. */
const TERM_FACTOR = 4;
/** A little over a year, so that a year's product is not parted from a shorter one by a leap day or a weekend. */
const YEAR = 1.05;
/** In deviations since the fixing before. It adds under 1% to that period's variance. */
const BLUR = 0.15;
/** In deviations to expiry. A barrier this near leaves few paths alive, and needs a control of its own. */
const NEAR = 0.6;

/** The middle of the range of terms that a term lies in. */
export const typicalTerm = (T: number): number =>
  YEAR * TERM_FACTOR ** (Math.ceil(Math.log(T / YEAR) / Math.log(TERM_FACTOR)) - 0.5);

/** Returns a function that keeps the mean of a note's chances of a call over the batches that it is shown. */
function chanceKeeper({ moved: { terms }, onCallChances }: OnPaths): ((paths: Paths) => void) | undefined {
  const { callChances } = productOf(terms);
  if (!callChances || !onCallChances) return undefined;
  let sums: number[] = [];
  let batches = 0;
  return (paths) => {
    sums = callChances(terms, paths).map((chance, i) => chance + (sums[i] ?? 0));
    batches++;
    onCallChances(sums.map((sum) => sum / batches));
  };
}

/** `spot` is the one before the shock, so that all of a unit's shocks take the same controls. */
async function payoffOf(item: OnPaths, world: World, spot: number, vol: number): Promise<Payoff> {
  const payoff = payoffLeft(item.moved, world.spot, chanceKeeper(item));
  const blurs = pairs([0, ...payoff.times], (from, to) => BLUR * vol * Math.sqrt(to - from));
  const blurred: Payoff = { ...payoff, pay: (paths, payments) => payoff.pay({ ...paths, blurs }, payments) };
  const levels = Object.values(payoff.corridor ?? {}).filter(Boolean);
  const isNear = Math.abs(Math.log(levels[0] / spot)) < NEAR * vol * Math.sqrt(termOf(item.unit.terms));
  const readsStops = levels.length === 1 && isNear && !processIn(world).jumps;
  return controlled(blurred, world, vol * Math.sqrt(expiryOf(payoff)), readsStops);
}

/** `term` is the items' typical one. */
export async function simulationOf(
  world: World,
  term: number,
  items: readonly OnPaths[],
  shareOf: (shock: Shock) => number,
): Promise<Simulation> {
  const [vol] = await volsAtForward(world.vols, [term]);
  const scenarios: Scenario[] = [];
  for (const [shock, members] of group(items, ({ shock }) => shock)) {
    const after = shocked(world, shock);
    scenarios.push({
      process: processIn(after),
      carry: after.carry,
      vols: after.vols,
      elapsed: shock.elapsed ?? 0,
      share: shareOf(shock),
      payoffs: await Promise.all(members.map((item) => payoffOf(item, after, world.spot, vol))),
      onRound: (values) => members.forEach(({ onEstimate }, i) => onEstimate(values[i])),
      onCorrections: members.some(({ onCorrection }) => onCorrection)
        ? (corrections) => members.forEach(({ onCorrection }, i) => onCorrection?.(corrections[i]))
        : undefined,
    });
  }
  const units = new Set(items.map(({ unit }) => unit));
  const withoutCarry = { ...world, spot: 1, carry: () => ({ ...noCarry(), yield: 0 }) };
  const volsAfter = (elapsed: number): VolPricer => shocked(withoutCarry, { elapsed }).vols;
  return {
    term,
    volsAfter,
    fixings: sort(new Set([...units].flatMap((unit) => payoffLeft(unit, world.spot).times))),
    scenarios,
  };
}

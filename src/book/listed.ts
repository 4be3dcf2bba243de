/** Calls and puts, from their strikes' vols. Early exercise is valued just as the reader took it out of the quotes. */
import { group, min } from 'd3-array';
import { europeanPrice, exercisePremium } from '../market/american';
import { paidBy } from '../market/dividends';
import type { Exercise } from '../market/surface';
import { exercised, type OptionTerms } from '../products/fields';
import type { VolPricer } from '../surface/vol-surface';
import type { Desk } from './pricing';
import { riskFrom, riskShocks, type UnitRisk } from './risk';
import { type Carrying, type Shock, shockedCarry, shockedVol, type World } from './world';

export interface ListedOption extends OptionTerms {
  readonly kind: Exercise;
  readonly T: number;
}

/** A vol of 0 would be divided by. */
const LEAST_VOL = 1e-4;

/** Returns a function that values the options of one expiry. */
export function valuer(
  { now, spot, dividends }: Pick<World, 'now' | 'spot' | 'dividends'>,
  expiry: number,
  { forward, discount, yield: q }: Carrying,
): (option: Omit<ListedOption, 'T'>, vol: number) => number {
  const T = expiry - now;
  if (T <= 0) return (option) => exercised(option, spot);
  const coming = dividends.flatMap(({ T, amount }) => (T > now ? { T: T - now, amount } : []));
  const financing = { T, forward, rate: -Math.log(discount) / T, yield: q, dividends: paidBy(coming, T) };
  const overTerm = Math.sqrt(expiry / T);
  return (option, given) => {
    if (Number.isNaN(given)) return NaN;
    const [{ kind, type, strike }, vol] = [option, Math.max(LEAST_VOL, given * overTerm)];
    const european = europeanPrice(type, strike, financing, vol);
    if (kind === 'european') return european;
    return Math.max(european + exercisePremium(type, strike, financing, vol), exercised(option, spot));
  };
}

interface Expiry {
  readonly T: number;
  readonly carrying: Carrying;
  /** The places of its options in the list. */
  readonly members: readonly number[];
  readonly logMoneyness: Float64Array;
}

function expiriesOf(options: readonly ListedOption[], { carry }: World): Expiry[] {
  return Array.from(
    group(options.keys(), (i) => options[i].T),
    ([T, members]) => {
      const carrying = carry(T);
      const logMoneyness = Float64Array.from(members, (i) => Math.log(options[i].strike / carrying.forward));
      return { T, carrying, members, logMoneyness };
    },
  );
}

const priced = (price: VolPricer, expiries: readonly Expiry[]): Promise<Float64Array[]> =>
  price(expiries.map(({ T, logMoneyness }) => ({ T, logMoneyness })));

/** Returns a function that gives an option of the expiry its value under each shock, from its vol before them. */
function underShocks(
  world: World,
  { T, carrying }: Expiry,
  shocks: readonly Shock[],
  timeOf: Desk['timeOf'],
): (option: ListedOption, vol: number) => number[] {
  const valuers = shocks.map((shock) => {
    const { spot: move = 0, elapsed = 0 } = shock;
    const after = { ...world, now: world.now + elapsed, spot: world.spot * (1 + move) };
    return { value: valuer(after, T, shockedCarry(carrying, world.spot, shock, T)), vol: shockedVol(shock, timeOf, T) };
  });
  return (option, before) => valuers.map(({ value, vol }) => value(option, vol(before)));
}

/** Each option's value under each shock. It is NaN where the world has no vol for it. */
export async function listedValues(
  world: World,
  options: readonly ListedOption[],
  shocks: readonly Shock[],
  timeOf: Desk['timeOf'],
): Promise<number[][]> {
  const [expiries, values] = [expiriesOf(options, world), new Array<number[]>(options.length)];
  (await priced(world.vols, expiries)).forEach((vols, e) => {
    const valuesOf = underShocks(world, expiries[e], shocks, timeOf);
    expiries[e].members.forEach((member, i) => (values[member] = valuesOf(options[member], vols[i])));
  });
  return values;
}

/** As shares of an expiry's deviation and of its vol. They span the steps that a lattice leaves in an American value. */
const BUMP = 0.02;

export async function listedRisks(
  { listed: world, response, timeOf }: Desk,
  options: readonly ListedOption[],
): Promise<UnitRisk[]> {
  const [expiries, risks] = [expiriesOf(options, world), new Array<UnitRisk>(options.length)];
  const [allVols, responses] = await Promise.all([priced(world.vols, expiries), priced(response, expiries)]);
  expiries.forEach((expiry, e) => {
    const [{ T, members }, vols] = [expiry, allVols[e]];
    const lowest = min(vols) ?? NaN;
    const bumps = { spot: BUMP * lowest * Math.sqrt(T), vol: BUMP * lowest };
    const valuesOf = underShocks(world, expiry, riskShocks(bumps), timeOf);
    members.forEach((member, i) => {
      const volEffect = (vega: number): number => (vega * responses[e][i]) / world.spot;
      const risk = riskFrom(valuesOf(options[member], vols[i]), bumps, world.spot, volEffect);
      risks[member] = { risk, vol: vols[i] };
    });
  });
  return risks;
}

/** The value and risks of one unit of each position. */
import { mean, range } from 'd3-array';
import { productOf, termOf } from '../../products/registry';
import type { Unit } from '../../products/unit';
import type { World } from '../../products/world';
import type { VolPricer } from '../../surface/vol-surface';
import { WINDOW } from '../../vix/law';
import { type Pricing, responseOf, worldOf } from '../pricing';
import { atStrikesOf, type ListedOption } from '../valuation/listed';
import type { Shock } from '../valuation/shocks';
import { tabulated } from '../valuation/tabulated';
import { average, byRound, errorAmong, errorOf, gainOver, meanValue } from '../valuation/estimate';
import { type Valued, type ValuesOptions, valuesUnder } from '../valuation/values';
import { type VixContract, vixLevels } from '../valuation/vix';
import { bumpsOf } from './bumps';
import { type Bumps, type Risk, riskFrom, riskOf, riskShocks, type UnitRisk } from './risk';
import { bucketExpiries, VegaShocks } from './vega-buckets';

export interface RiskOptions extends Omit<ValuesOptions, 'onProgress' | 'shareOf'> {
  /** Further responses of the vols to the spot, in calendar time. Each adds a delta to `deltas`. */
  readonly responses?: readonly VolPricer[];
  /** Called with the risks so far, and the share of the work that is done. */
  onProgress?(risks: readonly UnitRisk[], done: number): void;
}

/** Returns a function that gives the same shocks the same objects, so that the units that have them share their work. */
function sharedShocks(): (bumps: Bumps) => Shock[] {
  const lists = new Map<Bumps, Shock[]>();
  const shocks = new Map<string, Shock>();
  const shared = (shock: Shock): Shock => {
    const key = JSON.stringify(shock);
    return shocks.get(key) ?? shocks.set(key, shock).get(key)!;
  };
  return (bumps) => lists.get(bumps) ?? lists.set(bumps, riskShocks(bumps).map(shared)).get(bumps)!;
}

/** A call's or put's value rests on one vol, so its vega tells what any change in the surface does. */
async function listedRisks(world: World, units: readonly Unit[], responses: readonly VolPricer[]): Promise<UnitRisk[]> {
  const options = units.map(({ terms }) => terms as ListedOption);
  const [sizes, vols, changes] = await Promise.all([
    bumpsOf(world, units),
    atStrikesOf(options, world, world.vols),
    Promise.all(responses.map((response) => atStrikesOf(options, world, response))),
  ]);
  const shocksOf = sharedShocks();
  const valued = await valuesUnder(
    world,
    units.map((unit, i) => ({ unit, shocks: shocksOf(sizes[i].bumps) })),
  );
  const [main, ...others] = changes;
  return options.map(({ T, strike }, i) => {
    const { bumps, atTheMoney } = sizes[i];
    const risk = riskFrom(valued[i].values as number[], bumps, world.spot, (vega) => (vega * main[i]) / world.spot);
    return {
      risk,
      deltas: others.map((change) => risk.stickyStrikeDelta + (risk.vega * change[i]) / world.spot),
      vol: vols[i],
      deviations: Math.log(strike / world.carry(T).forward) / (atTheMoney * Math.sqrt(T)),
    };
  });
}

/** The move in the log spot whose effect on the vols is tried. It is small, as the shortest vols respond very strongly. */
const MOVE = 1e-3;

/** The vols' response alone, with the spot held. */
function responseShock({ vols }: World, response: VolPricer): Shock {
  const changes = tabulated(response, vols);
  return {
    volChanges: async (strips) => (await changes(strips)).map((found) => found.map((change) => MOVE * change || 0)),
  };
}

/** The shares of a value's paths that its risks take. */
const SHARES = { bumps: 1 / 2, buckets: 1 / 8 };

/** Products that rest on the whole surface, or on none of it. */
async function otherRisks(
  world: World,
  units: readonly Unit[],
  expiries: readonly number[],
  responses: readonly VolPricer[],
  { onProgress, ...options }: Omit<RiskOptions, 'responses'>,
): Promise<UnitRisk[]> {
  if (units.length === 0) return [];
  const [sizes, buckets] = await Promise.all([bumpsOf(world, units), VegaShocks.of(world, expiries)]);
  const shocksOf = sharedShocks();
  const responding = responses.map((response) => responseShock(world, response));
  const requests = units.map((unit, i) => {
    const { family } = productOf(unit.terms);
    const reach = termOf(unit.terms) + (family === 'vix' ? WINDOW : 0);
    const ofVols = family === 'linear' ? [] : [...responding, ...buckets.upTo(reach)];
    return { unit, shocks: [...shocksOf(sizes[i].bumps), ...ofVols] };
  });

  function unitRisk({ values, callChances, jumpShares }: Valued, i: number): UnitRisk {
    const { bumps } = sizes[i];
    const first = shocksOf(bumps).length;
    const last = first + responses.length;
    const rounds = byRound(values.slice(0, last));
    const volEffect = (round: readonly number[], response: number): number =>
      ((round[first + response] ?? round[0]) - round[0]) / (MOVE * world.spot);
    const risks = rounds.map((round) => riskFrom(round, bumps, world.spot, () => volEffect(round, 0)));
    const estimatesOf = (name: keyof Risk): number[] => risks.map((found) => found[name]);
    const risk = { ...riskOf((name) => average(estimatesOf(name))), value: meanValue(values[0]) };
    const gains = values.slice(last).map((value) => gainOver(values[0], value));
    const isExact = values.every((value) => typeof value === 'number');
    return {
      risk,
      errors: isExact ? undefined : { ...riskOf((name) => errorAmong(estimatesOf(name))), value: errorOf(values[0]) },
      deltas: range(1, responses.length).map(
        (r) => risk.stickyStrikeDelta + mean(rounds, (round) => volEffect(round, r))!,
      ),
      vegas: buckets.split(gains, risk.vega),
      callChances,
      jumpShares: jumpShares && Math.min(jumpShares.down, jumpShares.up) < world.mixing ? jumpShares : undefined,
    };
  }

  const ofBuckets = new Set(buckets.upTo(Infinity));
  const valued = await valuesUnder(world, requests, {
    ...options,
    shareOf: (shock) => (shock === requests[0].shocks[0] ? 1 : ofBuckets.has(shock) ? SHARES.buckets : SHARES.bumps),
    onProgress: onProgress && ((found, done) => onProgress(found.map(unitRisk), done)),
  });
  const risks = valued.map(unitRisk);
  const onVix = range(units.length).filter((i) => productOf(units[i].terms).family === 'vix');
  const levels = await vixLevels(
    world,
    onVix.map((i) => units[i].terms as VixContract),
  );
  onVix.forEach((place, i) => (risks[place] = { ...risks[place], vol: levels[i].vol }));
  return risks;
}

/** In step with the units, none of which may have ended. */
export async function unitRisks(
  pricing: Pricing,
  units: readonly Unit[],
  { responses: further = [], onProgress, ...options }: RiskOptions = {},
): Promise<UnitRisk[]> {
  const world = worldOf(pricing);
  const responses = [responseOf(pricing), ...further];
  const isListed = units.map(({ terms }) => productOf(terms).family === 'listed');
  const ofListed = await listedRisks(
    world,
    units.filter((_, i) => isListed[i]),
    responses,
  );
  const merged = (ofOthers: readonly UnitRisk[]): UnitRisk[] => {
    const next = { listed: 0, other: 0 };
    return isListed.map((listed) => (listed ? ofListed[next.listed++] : ofOthers[next.other++]));
  };
  const others = units.filter((_, i) => !isListed[i]);
  return merged(
    await otherRisks(world, others, bucketExpiries(pricing.market), responses, {
      ...options,
      onProgress: onProgress && ((risks, done) => onProgress(merged(risks), done)),
    }),
  );
}

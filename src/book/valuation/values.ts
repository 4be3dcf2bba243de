/** The one valuation. A book's value, its risks, its ladder and its profit explained are all made from it. */
import { group } from 'd3-array';
import type { Estimate } from '../../paths/simulate';
import type { JumpShares } from '../../paths/jump-room';
import { type ScenarioOptions, type Simulation, simulateScenarios } from '../../paths/scenarios';
import { productOf, termOf } from '../../products/registry';
import { afterMove, endOf, paidBy, type Unit } from '../../products/unit';
import { withJumpsFor, type World } from '../../products/world';
import { errorOf, meanValue, type Value } from './estimate';
import { type OnPaths, simulationOf, typicalTerm } from './exotics';
import { type ListedOption, listedValues } from './listed';
import { type Shock, shocked } from './shocks';
import { tabulated } from './tabulated';
import { type VixContract, vixValues } from './vix';

/** A unit that has not ended, and the shocks to value it under, of which the first changes nothing. Requests that share a `Shock` share its work. */
export interface Request {
  readonly unit: Unit;
  readonly shocks: readonly Shock[];
}

export interface Valued {
  /** In step with the shocks. Each includes what the unit pays during its shock. */
  readonly values: Value[];
  /** For a note that can be called: the chance of a call at each of its fixings, under the first shock. */
  callChances?: number[];
  /** For an exotic under a model with jumps: the shares of them that it keeps. */
  jumpShares?: JumpShares;
}

export interface ValuesOptions extends Omit<ScenarioOptions, 'onRound'> {
  /** The share of the paths that a shock is valued on. A difference on common paths needs fewer than a value does. */
  shareOf?(shock: Shock): number;
  /** Called after each round of paths. */
  onProgress?(valued: readonly Valued[], done: number): void;
}

/** Fills in the values that need no paths, and returns the rest. */
async function replicate(world: World, { unit, shocks }: Request, valued: Valued): Promise<OnPaths[]> {
  const onPaths: OnPaths[] = [];
  const corrections: number[] = [];
  for (const [i, shock] of shocks.entries()) {
    const after = shocked(world, shock);
    const moved = afterMove(unit, after.spot, shock.elapsed ?? 0);
    const paid = paidBy(moved) - paidBy(unit);
    const left = endOf(moved) ? 0 : await productOf(unit.terms).replicated?.(moved.terms, moved.state, after);
    if (left !== undefined) valued.values[i] = paid + left;
    else {
      const estimates: number[] = [];
      valued.values[i] = { estimates, corrections };
      const onCallChances = i === 0 ? (chances: number[]) => (valued.callChances = chances) : undefined;
      const onCorrection = i === 0 ? (correction: number) => corrections.push(correction) : undefined;
      onPaths.push({
        unit,
        shock,
        moved,
        onCorrection,
        onEstimate: (value) => estimates.push(paid + value),
        onCallChances,
      });
    }
  }
  return onPaths;
}

/** In step with the requests. A value is NaN where the world cannot give one. */
export async function valuesUnder(
  world: World,
  requests: readonly Request[],
  { onProgress, shareOf = () => 1, ...options }: ValuesOptions = {},
): Promise<Valued[]> {
  const valued: Valued[] = requests.map(() => ({ values: [] }));
  const families = group(requests.keys(), (i) => productOf(requests[i].unit.terms).family);
  const wide = world.source === 'model' ? { ...world, vols: tabulated(world.vols) } : world;

  const listed = families.get('listed') ?? [];
  const callsAndPuts = listed.map((i) => requests[i].unit.terms as ListedOption);
  const ofListed = await listedValues(
    world,
    callsAndPuts,
    listed.map((i) => requests[i].shocks),
  );
  listed.forEach((place, i) => (valued[place] = { values: ofListed[i] }));

  const vix = families.get('vix') ?? [];
  const contracts = vix.map((i) => requests[i].unit.terms as VixContract);
  const ofVix = await vixValues(
    wide,
    contracts,
    vix.map((i) => requests[i].shocks),
  );
  vix.forEach((place, i) => (valued[place] = { values: ofVix[i] }));

  for (const i of families.get('linear') ?? []) await replicate(world, requests[i], valued[i]);

  const simulations: Simulation[] = [];
  const termOfRequest = (i: number): number => typicalTerm(termOf(requests[i].unit.terms));
  for (const [term, members] of group(families.get('exotic') ?? [], termOfRequest)) {
    const withJumps = await withJumpsFor(wide, term);
    const onPaths: OnPaths[] = [];
    for (const i of members) {
      valued[i].jumpShares = withJumps.jumpShares;
      onPaths.push(...(await replicate(withJumps, requests[i], valued[i])));
    }
    if (onPaths.length > 0) simulations.push(await simulationOf(withJumps, term, onPaths, shareOf));
  }
  await simulateScenarios(simulations, { ...options, onRound: (done) => onProgress?.(valued, done) });
  return valued;
}

const NO_SHOCK: readonly Shock[] = [{}];

/** Each unit's value in a world as it is. */
export async function estimatesIn(world: World, units: readonly Unit[], options?: ValuesOptions): Promise<Estimate[]> {
  const valued = await valuesUnder(
    world,
    units.map((unit) => ({ unit, shocks: NO_SHOCK })),
    options,
  );
  return valued.map(({ values: [value] }) => ({ value: meanValue(value), error: errorOf(value) }));
}

import { BARRIER_NETWORK, networkHits } from '../../methods/barrier/network';
import { type Barriers, type Hits, simulateHits } from '../../methods/barrier/hits';
import { perceptronLoader } from './perceptrons';

export type BarrierJob = (barriers: Barriers, simulate: boolean) => Promise<Hits>;

/** Prices by the network, unless a barrier lies outside its domain or the user asks for a simulation. */
export function barrierJob(siteUrl: string): BarrierJob {
  const load = perceptronLoader(siteUrl);
  return async (barriers, simulate) => {
    const learned = !simulate && networkHits(await load(BARRIER_NETWORK), barriers);
    return learned && !learned.probabilities.includes(NaN) ? learned : simulateHits(barriers);
  };
}

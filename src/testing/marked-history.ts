import { mark, SHAPE_MODEL } from '../marks/mark';
import { loadNetwork } from '../node/load';
import type { MarkedSnapshot } from '../timeline/snapshot';
import { generatedMarkets, type HistoryPlan } from './history';

/** Generated markets with their marks, in which every day counts alike, as it does in the quotes. */
export async function generatedHistory(plan: HistoryPlan): Promise<MarkedSnapshot[]> {
  const network = await loadNetwork(SHAPE_MODEL);
  const snapshots = [];
  for (const market of generatedMarkets(plan)) {
    const marks = await mark(network, market, { clock: { weekendWeight: 1, events: [] } });
    snapshots.push({ name: 'generated', notes: [], market, marks });
  }
  return snapshots;
}

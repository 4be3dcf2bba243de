/** One snapshot's marks and fit, on a thread of its own: the same steps as `smilefit mark` and `smilefit calibrate`. */
import { withArbitrageCheck } from '../../calibration/report/result';
import { SHAPE_MODEL } from '../../marks/mark';
import { loadNetwork } from '../../node/load';
import { showsArbitrage } from '../../pricing/arbitrage';
import { fitSnapshot, type Outcome, type TimelineOptions } from '../../timeline/fit';
import type { Snapshot } from '../../timeline/snapshot';

export interface Task {
  readonly model: string;
  readonly snapshot: Snapshot;
  readonly options: TimelineOptions;
}

export default async function runTask({ model, snapshot, options }: Task): Promise<Outcome> {
  const networks = { model: await loadNetwork(model), shape: await loadNetwork(SHAPE_MODEL) };
  const outcome = await fitSnapshot(networks, snapshot, options);
  const { fit } = outcome;
  if (!fit) return outcome;
  const isSuspect =
    fit.flags.some(({ code }) => code === 'arbitrage') || (await showsArbitrage(networks.model, fit.params, fit.curve));
  return isSuspect ? { ...outcome, fit: await withArbitrageCheck(networks.model, fit) } : outcome;
}

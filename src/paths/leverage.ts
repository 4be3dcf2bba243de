/**
 * Local-stochastic vol: the spot's vol is L(t, S) √V, with L² the surface's local variance over E[V | S]. That
 * expectation is taken over the batch's own paths, as in Guyon and Henry-Labordère's particle method.
 */
import { CELLS, SHIFT, SUMS, THREADS } from '../machine/kernels/leverage-table';
import type { StepTarget } from './leverage-target';
import type { Address } from '../machine/machine';
import type { Batch } from '../models/laws/process';
import type { ModelSteps } from './model-steps';

/** Starts a batch. The function that it returns gives the coming step's table of L, and the width of its nodes. */
export type Leverage = (batch: Batch, stepper: ModelSteps) => (step: number) => { width: number; table: Address };

/** The leverage under which whatever batch it is given follows the targets. */
export const particleLeverage =
  (targets: readonly StepTarget[]): Leverage =>
  ({ machine, bytes, logSpots, variances }, stepper) => {
    const cells = SUMS * (CELLS + 1);
    const [sums, scratch, table] = [2 * cells, THREADS * cells, SHIFT + 1].map((count) => machine.allocate(count));
    const locals = machine.allocate(CELLS + 1);
    return (step) => {
      const { width, nodes } = targets[step];
      // The step's own variances would be noisier, and would let the leverage foresee the moves that it multiplies.
      stepper.expect(step);
      machine.kernels.tally(bytes, logSpots, variances, sums, scratch, width);
      machine.kernels.fitLeverage(sums, machine.constant(nodes), locals, table);
      return { width, table };
    };
  };

/** Takes the stepper's steps, with their vol multiplied by the leverage. */
export function levered(stepper: ModelSteps, leverage: Leverage, batch: Batch): ModelSteps['take'] {
  const { machine, bytes, logSpots, moves, variances } = batch;
  const leverageOf = leverage(batch, stepper);
  return (step) => {
    const { width, table } = leverageOf(step);
    stepper.take(step);
    machine.kernels.applyLeverage(bytes, logSpots, moves, variances, table, width);
  };
}

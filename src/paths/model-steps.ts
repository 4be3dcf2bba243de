/** A model's own steps, before any leverage. They do not depend on it, so many walks can share one drawing of them. */
import { type Address, floatsAt } from '../machine/machine';
import type { Batch, Stepper } from '../models/laws/process';

export interface ModelSteps extends Pick<Stepper, 'expect'> {
  /** Fills in the batch's moves and variances, and any tilts. Steps are taken in turn. */
  take(step: number): void;
}

/** The arrays that a batch's steps filled in, in their order. It starts empty. */
export type Tape = Float32Array[];

/** Plays the steps from a tape, or draws them and records them on one that is empty. */
export function taped(
  tape: Tape,
  draw: () => ModelSteps,
  { count, moves, variances }: Batch,
  tilts: Address,
): ModelSteps {
  const drawn = tape.length === 0 ? draw() : undefined;
  let next = 0;
  const pass = (address: Address): void => {
    if (drawn) tape.push(floatsAt(address, count).slice());
    else floatsAt(address, count).set(tape[next++]);
  };
  return {
    expect(step) {
      drawn?.expect(step);
      pass(variances);
    },
    take(step) {
      drawn?.take(step);
      [moves, variances, tilts].forEach(pass);
    },
  };
}

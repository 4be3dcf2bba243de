/** Independent Poisson jumps in ln S, down and up, whose sizes are exponential. The forward stays 1. */
import type { Parameter, Params } from '../../math/parameter';

export interface Jumps {
  /** Jumps a year, and their mean size in ln S. */
  readonly downRate: number;
  readonly downSize: number;
  readonly upRate: number;
  readonly upSize: number;
}

const RATE = { min: 0.001, max: 20, defined: [0, 50], logScale: true, leeway: 2.5 } as const;

export const JUMP_PARAMETERS: readonly Parameter[] = [
  {
    ...RATE,
    name: 'downRate',
    symbol: 'λ↓',
    description: 'Jumps down, a year: they lift the put wing, above all of short expiries.',
    initial: 0.2,
  },
  {
    name: 'downSize',
    symbol: 'μ↓',
    description: 'The mean size of a jump down, in log spot: the larger, the further out the wing that it lifts.',
    min: 0.005,
    max: 2,
    defined: [0, 10],
    initial: 0.12,
    logScale: true,
    leeway: 1.5,
  },
  {
    ...RATE,
    name: 'upRate',
    symbol: 'λ↑',
    description: 'Jumps up, a year: they lift the call wing, above all of short expiries.',
    initial: 0.1,
  },
  {
    name: 'upSize',
    symbol: 'μ↑',
    description: 'The mean size of a jump up, in log spot: the larger, the further out the wing that it lifts.',
    min: 0.005,
    max: 0.5,
    // From 1 on, the forward would be infinite.
    defined: [0, 0.9],
    initial: 0.04,
    logScale: true,
    leeway: 1.5,
  },
];

/** The drift of ln S, a year, that makes up for the jumps. */
export function compensation({ downRate, downSize, upRate, upSize }: Jumps): number {
  return (downRate * downSize) / (1 + downSize) - (upRate * upSize) / (1 - upSize);
}

/** What the jumps add to the log contract's variance, a year. It takes 2 (eᴶ − 1 − J) from a jump J. */
export function logContractRate(jumps: Jumps | undefined): number {
  return jumps ? 2 * (jumps.downRate * jumps.downSize - jumps.upRate * jumps.upSize - compensation(jumps)) : 0;
}

/** What the jumps add to the realised variance, a year. */
export const varianceRate = (jumps: Jumps | undefined): number =>
  jumps ? 2 * (jumps.downRate * jumps.downSize ** 2 + jumps.upRate * jumps.upSize ** 2) : 0;

export const jumpsIn = ({ downRate, downSize, upRate, upSize }: Params): Jumps => ({
  downRate,
  downSize,
  upRate,
  upSize,
});

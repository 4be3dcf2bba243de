import type { Engine } from '../engine/engine';
import type { HedgingJobs } from './jobs';

export function runHedging<Name extends keyof HedgingJobs>(
  engine: Engine,
  name: Name,
  ...args: Parameters<HedgingJobs[Name]>
): ReturnType<HedgingJobs[Name]> {
  return engine.run('hedging', name, ...args) as ReturnType<HedgingJobs[Name]>;
}

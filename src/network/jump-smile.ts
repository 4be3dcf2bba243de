import type { Jumps } from '../models/jumps/parameters';
import { jumpSmile, QUICK } from '../models/jumps/smile';
import { strikeLadder } from '../models/strike-ladder';
import { differencedSmile, type StrikeDerivatives } from '../surface/vol-surface';
import { NetworkSmile } from './smile';

/** A network's smile with jumps. It covers a strike whose price rests on the domain, even if the strike lies beyond. */
export class JumpSmile extends NetworkSmile {
  private readonly withJumps: (k: number) => number;

  constructor(jumps: Jumps, ...diffusion: ConstructorParameters<typeof NetworkSmile>) {
    super(...diffusion);
    this.withJumps = this.outside ? () => NaN : jumpSmile(jumps, this, QUICK).vol;
  }

  override covers(k: number): boolean {
    return this.withJumps(k) > 0;
  }

  override vol(k: number): number {
    return this.withJumps(k);
  }

  override vols(logMoneyness: ArrayLike<number>): Float64Array {
    const strikes = Float64Array.from(logMoneyness);
    const { rungs, interpolate } = strikeLadder(strikes, Math.sqrt(this.totalVariance));
    // A strike beside a rung that has no vol may still have one.
    return interpolate(rungs.map(this.withJumps)).map((vol, i) => vol || this.withJumps(strikes[i]));
  }

  override strikeDerivatives(k: number): StrikeDerivatives {
    return differencedSmile(this.T, Math.sqrt(this.totalVariance), (ks) => ks.map(this.withJumps)).strikeDerivatives(k);
  }
}

/**
 * The law of the sum of the jumps to an expiry. An exponential jump against another leaves an exponential jump one way
 * or the other, so the sum is always that of a whole number of net jumps, all down or all up.
 */
import type { Jumps } from './parameters';

/** Entry `most + n` is the chance of n net jumps up, and entry `most − n` that of n down. It has 2 × most + 1. */
export type NetJumps = Float64Array;

/** The law after one more jump: up if `side` is 1, and down if it is −1. */
function withOneMore(law: NetJumps, side: number, { downSize, upSize }: Jumps): NetJumps {
  const most = law.length >> 1;
  const outlasts = (side > 0 ? upSize : downSize) / (downSize + upSize);
  const next = new Float64Array(law.length);
  // It uses up the opposite jumps one by one, for as long as it outlasts them.
  let reaching = 0;
  for (let n = most; n > 0; n--) {
    reaching = reaching * outlasts + law[most - side * n];
    next[most - side * n] = (1 - outlasts) * reaching;
    next[most + side * n] = law[most + side * (n - 1)];
  }
  next[most + side] += outlasts * reaching;
  return next;
}

export function netJumps(jumps: Jumps, T: number): NetJumps {
  const [down, up] = [jumps.downRate * T, jumps.upRate * T];
  // A call's price rests on more jumps up than their plain mean.
  const enough = (mean: number): number => Math.ceil(mean + 4.5 * Math.sqrt(mean) + 3);
  const most = enough(Math.max(down, up / (1 - jumps.upSize)));
  let term: NetJumps = new Float64Array(2 * most + 1);
  for (let n = 0, chance = Math.exp(-up); n <= most; chance *= up / ++n) term[most + n] = chance;
  const law = new Float64Array(term.length);
  for (let n = 0, chance = Math.exp(-down); n <= enough(down); chance *= down / ++n) {
    for (let i = 0; i < law.length; i++) law[i] += chance * term[i];
    term = withOneMore(term, -1, jumps);
  }
  return law;
}

/** The law's derivatives in the four parameters, in their order. */
export function netJumpSlopes(law: NetJumps, jumps: Jumps, T: number): NetJumps[] {
  return [-1, 1].flatMap((side) => {
    const [rate, size] = side > 0 ? [jumps.upRate, jumps.upSize] : [jumps.downRate, jumps.downSize];
    const once = withOneMore(law, side, jumps);
    const twice = withOneMore(once, side, jumps);
    return [
      once.map((chance, i) => T * (chance - law[i])),
      twice.map((chance, i) => (rate * T * (chance - once[i])) / size),
    ];
  });
}

/** The normal variables that drive a batch of paths, a step at a time. */
import { range, shuffler } from 'd3-array';
import { Random } from '../math/random';
import { normalTable } from './sobol';
import { type Address, type Paths, table } from './machine';

/** Gives the next step's standard normals: an array for each motion, with an entry for each path. The arrays are used again. */
export type Noise = () => readonly Address[];

/** The paths' outline over at most this many runs of steps comes from Sobol points. */
const RUNS = 16;

/** The number of normal quantiles. */
export const POOL_SIZE = 2 ** 16;

/** The normal quantiles, shuffled, twice over. */
const pool = table(() => {
  const order = new Random(0);
  const shuffled = shuffler(() => order.uniform())(normalTable().slice());
  return [...shuffled, ...shuffled];
});

/**
 * Normals for all paths at the cost of one random number: a stretch of the pool, from a random place. Along any one path
 * these are independent draws.
 */
export const freshNormals = (random: Random): Address => pool() + 4 * random.index(POOL_SIZE);

/** Puts the normal of a span's first `share` in `out`, and leaves that of the rest in its place. */
function split({ machine, count }: Paths, span: Address, share: number, fresh: Address, out: Address): Address {
  machine.kernels.split(4 * count, span, fresh, out, Math.sqrt(share), Math.sqrt(1 - share));
  return out;
}

/** A normal for each run, by motion and then by run. The earliest Sobol dimensions decide the longest spans. */
export function drawOutlines(paths: Paths, steps: number, motions: number, random: Random): Address[][] {
  const runs = Math.min(RUNS, 2 ** Math.floor(Math.log2(steps)));
  const columns = paths.machine.sobol(paths.count, runs * motions, random);
  return range(motions).map((motion) => {
    let spans = [columns[motion]];
    while (spans.length < runs) {
      spans = spans.flatMap((span, i, { length }) => {
        const detail = columns[(length + i) * motions + motion];
        return [split(paths, span, 1 / 2, detail, detail), span];
      });
    }
    return spans;
  });
}

/** The paths' count is a power of two, up to 65,536. Each call is an independent replicate. */
export const drawNoise = (paths: Paths, steps: number, motions: number, random: Random): Noise =>
  fillIn(drawOutlines(paths, steps, motions, random), paths, steps, random);

/** Cuts each run of the outlines into its steps. */
export function fillIn(outlines: readonly Address[][], paths: Paths, steps: number, random: Random): Noise {
  const runs = outlines[0].length;
  const normals = outlines.map(() => paths.machine.allocate(paths.count));
  let [run, left] = [-1, 0];
  return () => {
    if (left === 0) left = Math.floor(((++run + 1) * steps) / runs) - Math.floor((run * steps) / runs);
    const share = 1 / left--;
    return normals.map((out, motion) => split(paths, outlines[motion][run], share, freshNormals(random), out));
  };
}

/** The same motions on steps of half the length. */
export function halved(noise: Noise, paths: Paths, motions: number, random: Random): Noise {
  const firsts = range(motions).map(() => paths.machine.allocate(paths.count));
  let seconds: readonly Address[] | undefined;
  return () => {
    const waiting = seconds;
    seconds = waiting ? undefined : noise();
    return waiting ?? seconds!.map((span, motion) => split(paths, span, 1 / 2, freshNormals(random), firsts[motion]));
  };
}

/** The jumps of a batch of paths. Most paths have none in a step, so they are drawn as streams of events. */
import { Random } from '../math/random';
import type { Jumps } from '../models/jumps/parameters';
import { type Address, floatsAt } from '../machine/machine';
import type { Batch } from '../models/laws/process';

/** Its multiples spread over the unit interval as evenly as any can. */
const GOLDEN_RATIO = (Math.sqrt(5) - 1) / 2;

/** One side's jumps, whose mean `size` is negative for those down. */
function stream(rate: number, size: number, { count }: Batch, random: Random, isEven: boolean) {
  const gap = 1 / (rate * count);
  const wait = (): number => (isEven ? gap : -gap * Math.log(random.uniform()));
  let next = isEven ? gap * random.uniform() : wait();
  let quantile = random.uniform();
  return (until: number, jump: (path: number, size: number) => void): void => {
    for (; next <= until; next += wait()) {
      quantile = isEven ? (quantile + GOLDEN_RATIO) % 1 : random.uniform();
      jump(random.index(count), -size * Math.log(quantile));
    }
  };
}

/**
 * Returns a function that applies the jumps up to a time on the model's clock. The same random numbers give the same jumps
 * on any grid. With `isEven` their times and sizes are spread evenly over the batch, or a leverage would chase their noise.
 */
export function jumper(
  { downRate, downSize, upRate, upSize }: Jumps,
  batch: Batch,
  realised: Address | undefined,
  random: Random,
  isEven: boolean,
): (until: number) => void {
  const { count, logSpots } = batch;
  const ownRandom = (): Random => new Random(random.index(2 ** 31));
  const streams = [
    stream(downRate, -downSize, batch, ownRandom(), isEven),
    stream(upRate, upSize, batch, ownRandom(), isEven),
  ];
  return (until) => {
    const levels = floatsAt(logSpots, count);
    const variances = realised && floatsAt(realised, count);
    for (const each of streams) {
      each(until, (path, size) => {
        levels[path] += size;
        if (variances) variances[path] += size * size;
      });
    }
  };
}

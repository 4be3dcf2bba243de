/** The jumps of a batch of paths. Most paths have none in a step, so they are drawn as one stream of events. */
import type { Random } from '../math/random';
import type { Jumps } from '../models/jumps/parameters';
import { type Address, floatsAt } from '../machine/machine';
import type { Batch } from '../models/laws/process';

/** Returns a function that applies the jumps up to a time on the model's clock. One stream gives the same jumps on any grid. */
export function jumper(
  { downRate, downSize, upRate, upSize }: Jumps,
  { count, logSpots }: Batch,
  realised: Address | undefined,
  random: Random,
): (until: number) => void {
  const exponential = (): number => -Math.log(random.uniform());
  const wait = (): number => exponential() / ((downRate + upRate) * count);
  let next = wait();
  return (until) => {
    const [levels, variances] = [floatsAt(logSpots, count), realised && floatsAt(realised, count)];
    for (; next <= until; next += wait()) {
      const size = (random.uniform(0, downRate + upRate) < downRate ? -downSize : upSize) * exponential();
      const path = random.index(count);
      levels[path] += size;
      if (variances) variances[path] += size * size;
    }
  };
}

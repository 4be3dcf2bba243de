/** How the barrier network is trained. */
import type { Random } from '../../math/random';
import { roughBergomi } from '../../models/rbergomi';
import { BARRIER_NETWORK, EXPIRIES, inputsOf, ROOTS } from './network';
import { type BarrierCase, blackHits, deviationOf, simulateHits } from './hits';
import { type Design, type ExampleRow, type Examples, pack } from '../../training/design';
import { drawCurve, drawParams } from '../../training/draw';
import { NARROW, PAPER_TRAINING } from '../papers/training';

const CASES_PER_SHARD = 96;
const LABELS = { paths: 2048, steps: 64 };

export function drawCase(random: Random): BarrierCase {
  for (;;) {
    const [params, curve] = [drawParams(roughBergomi, random, false), drawCurve(random, false)];
    const T = random.uniform() < 0.5 ? random.uniform(...EXPIRIES) : random.logUniform(...EXPIRIES);
    if (inputsOf({ params, curve, T })) return { params, curve, T };
  }
}

async function shard(random: Random): Promise<Examples> {
  const examples: ExampleRow[] = [];
  while (examples.length < CASES_PER_SHARD) {
    const contract = drawCase(random);
    const logBarriers = Float64Array.from(ROOTS, (root) => -(root ** 2) * deviationOf(contract));
    const seed = random.index(2 ** 32);
    const { probabilities } = await simulateHits({ ...contract, logBarriers }, { ...LABELS, seed });
    const targets = blackHits({ ...contract, logBarriers }).map((chance, i) => probabilities[i] - chance);
    examples.push({ inputs: inputsOf(contract)!, targets });
  }
  return pack(examples);
}

export const barrierDesign: Design = {
  ...PAPER_TRAINING,
  id: BARRIER_NETWORK,
  hidden: NARROW,
  targetScale: 0.05,
  source: { id: BARRIER_NETWORK, shard },
};

import { setImmediate } from 'node:timers/promises';
import { Option, type Command } from 'commander';
import { InputError } from '../../errors';
import type { PricingCase } from '../../pricing/cases';
import { wholeNumber } from '../arguments';
import { reportCaseFault } from '../faults';
import { readText } from '../read-text';

interface Flags {
  pricer: 'network' | 'exact';
  seed?: number;
  paths?: number;
}

async function price(path: string, { pricer, ...options }: Flags): Promise<void> {
  const { parseCases, priceCase } = await import('../../pricing/cases');
  const cases = parseCases(await readText(path));
  const sound = cases.filter((item): item is PricingCase => !(item instanceof InputError));
  if (sound.length === 0) throw cases[0];
  const { priceByNetwork, priceExactly } = await import('../../pricing/price');
  // Loading TensorFlow.js takes longer than a Fourier pricer's whole job, so only what needs it loads it.
  if (sound.some(({ model }) => model.paths && !model.cumulant)) await (await import('../../node/wasm')).useWasm();

  for (const pricingCase of cases) {
    // Pricing never waits on the event loop, which is where a closed or full output is noticed.
    await setImmediate();
    if (pricingCase instanceof InputError) {
      reportCaseFault(pricingCase);
      continue;
    }
    const { model, params, curve } = pricingCase;
    const { vols, errors } = await priceCase(pricingCase, async (strips) => {
      if (pricer === 'exact') return priceExactly(model, params, curve, strips, options);
      const network = await (await import('../../node/load')).loadNetwork(model.id);
      return (await priceByNetwork(network, params, curve, strips)).map((vols) => ({ vols }));
    });
    // JSON writes NaN as null.
    console.log(JSON.stringify({ impliedVols: vols, errors }));
    const unpriced = vols.filter(Number.isNaN).length;
    if (unpriced === 0) continue;
    const cause =
      pricer === 'network' ? 'lie outside the network’s domain: use --pricer exact' : 'have no reliable vol';
    console.error(`line ${pricingCase.line}: ${unpriced} of ${vols.length} points ${cause}`);
  }
}

export function addPriceCommand(program: Command): void {
  program
    .command('price')
    .description('print implied vols, a line for each case')
    .argument('<file>', 'one JSON case a line: {"model", "params", "curve", "points": [[T, K/F], …]}')
    .addOption(new Option('--pricer <name>', 'the pricer').choices(['network', 'exact']).default('network'))
    .option('--paths <n>', 'Monte Carlo paths', wholeNumber(1))
    .option('--seed <n>', 'Monte Carlo seed', wholeNumber(0))
    .addHelpText('after', '\nExample:\n  smilefit price cases.jsonl --pricer exact')
    .action(price);
}

import { setImmediate } from 'node:timers/promises';
import type { Command } from 'commander';
import { InputError } from '../../errors';
import type { PathOptions } from '../../paths/simulate';
import { addPathCount, wholeNumber } from '../arguments';
import { reportCaseFault } from '../faults';
import { readText } from '../read-text';

async function value(path: string, options: Pick<PathOptions, 'paths' | 'seed'>): Promise<void> {
  const [{ parseLines }, { checkProduct }, { valueUnderModel }] = await Promise.all([
    import('../../pricing/cases'),
    import('../../products/check'),
    import('../../products/value'),
  ]);
  const cases = parseLines(await readText(path), ({ product }) => ({ product: checkProduct(product) }));
  if (cases.every((item) => item instanceof InputError)) throw cases[0];
  for (const item of cases) {
    await setImmediate();
    if (item instanceof InputError) {
      reportCaseFault(item);
      continue;
    }
    const started = performance.now();
    try {
      const setting = { ...item, model: item.model.id };
      const estimate = await valueUnderModel(setting, item.product, { ...options, clock: item.tradingClock });
      console.log(JSON.stringify({ ...estimate, elapsedMs: performance.now() - started }));
    } catch (error) {
      if (!(error instanceof InputError)) throw error;
      reportCaseFault(new InputError(error.code, `line ${item.line}: ${error.message}`));
    }
  }
}

export function addValueCommand(program: Command): void {
  const command = program
    .command('value')
    .description('value products under a model, on a spot of 1 with no rates, a line for each case')
    .argument('<file>', 'one JSON case a line: {"model", "params", "curve", "product": {"kind", …}}');
  addPathCount(command)
    .option('--seed <n>', 'Monte Carlo seed', wholeNumber(0))
    .addHelpText('after', '\nExample:\n  smilefit value products.jsonl --paths 65536')
    .action(value);
}

/**
 * Fits every model, with jumps and without, to each file, and prints a Markdown table of the fits, their times, and each network's error there.
 *
 *   node bench/fits.mjs FILE… [--weights equal] [--curve parametric] [--monte-carlo]
 *
 * The networks of SABR and the Bergomi models are checked only with --monte-carlo, which takes about a second for each expiry.
 */
import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { parseArgs } from 'node:util';
import { calibrate, loadNetwork, MODELS, priceExactly, readQuotes } from 'smilefit';

const { values: options, positionals: files } = parseArgs({
  allowPositionals: true,
  options: { weights: { type: 'string' }, curve: { type: 'string' }, 'monte-carlo': { type: 'boolean' } },
});
const REPEATS = 9;

async function networkError({ model }, { slices }, fit) {
  if (!model.cumulant && !options['monte-carlo']) return '';
  const strips = slices.map(({ T, strikes, forward }) => ({
    T,
    logMoneyness: strikes.map((K) => Math.log(K / forward)),
  }));
  const exact = await priceExactly(model, fit.params, fit.curve, strips);
  const errors = exact
    .flatMap(({ vols }, i) => Array.from(vols, (vol, j) => vol - fit.slices[i].vols[j]))
    .filter(Number.isFinite);
  return (1e4 * Math.sqrt(errors.reduce((sum, error) => sum + error * error, 0) / errors.length)).toFixed(2);
}

console.log(
  '| File | Model | Parameters | Fit error, bp | RMSE, bp | Network error, bp | ms | × rough Heston |\n|---|---|---|---|---|---|---|---|',
);
for (const file of files) {
  const { surface } = await readQuotes(readFileSync(file));
  let unit;
  for (const id of MODELS.flatMap(({ id }) => [id, `${id}+jumps`])) {
    const network = await loadNetwork(id);
    const { model } = network;
    const fits = [];
    while (fits.length < REPEATS)
      fits.push(await calibrate(network, surface, { weights: options.weights, curve: options.curve }));
    const fit = fits.sort((a, b) => a.elapsedMs - b.elapsedMs)[REPEATS >> 1];
    unit ??= fit.elapsedMs;
    const params = model.parameters.map(({ name, symbol }) => `${symbol} ${fit.params[name].toFixed(3)}`).join(', ');
    const cells = [
      basename(file),
      model.id,
      params,
      (1e4 * fit.misfit.error).toFixed(1),
      (1e4 * fit.rmse).toFixed(1),
      await networkError(network, surface, fit),
    ];
    console.log(`| ${[...cells, fit.elapsedMs.toFixed(0), (fit.elapsedMs / unit).toFixed(2)].join(' | ')} |`);
  }
}

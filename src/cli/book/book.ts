import { type Command, Option } from 'commander';
import { addPathCount, decimal } from '../arguments';
import { addDynamicsOptions } from '../backtest/dynamics-options';
import type { BookFlags } from './book-run';
import { addPositionOptions } from './position-options';
import { addFitOptions } from '../fit/calibrate';
import { addVixOptions } from '../fit/vix-options';

export function addBookCommand(program: Command): void {
  const command = program
    .command('book')
    .description('value and risk a file of positions against a file of quotes')
    .argument('<positions>', 'a table with a quantity and a symbol or terms for each position')
    .argument('<quotes>', 'a quote file')
    .addOption(new Option('--source <name>', 'where values come from').choices(['marks', 'model']).default('marks'))
    .option('--mixing <share>', 'the share of the model’s vol of vol for exotics: 0 is local vol', decimal(0, 1), 1)
    .option('--levels <file>', 'a table of the underlying’s daily closes, highs and lows, for the positions’ past')
    .option('--ladder', 'add the profit under moves of the spot and the vols')
    .addOption(new Option('--vols-follow', 'let the ladder’s vols follow the spot').implies({ ladder: true }))
    .option('--hedge', 'suggest a hedge in the underlying and a few listed options')
    .option('--since <quotes>', 'explain the profit since an earlier day’s quotes')
    .option('--since-date <date>', 'picks that day, in a file of several')
    .option('--model-risk', 'value the exotics under local vol and under each model, and give forward smiles')
    .option('--leverage', 'calibrate the leverage function, and check it on fresh paths')
    .addOption(
      new Option('--csv', 'print the valued positions as CSV').conflicts([
        'json',
        'ladder',
        'hedge',
        'since',
        'modelRisk',
        'leverage',
      ]),
    );
  addFitOptions(addVixOptions(addPathCount(addPositionOptions(addDynamicsOptions(command)))))
    .addHelpText('after', '\nExample:\n  smilefit book positions.csv quotes.csv --ladder')
    .action(async (positions: string, quotes: string, flags: BookFlags) =>
      (await import('./book-run')).runBook(positions, quotes, flags),
    );
}

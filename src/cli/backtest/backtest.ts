import { type Command, Option } from 'commander';
import { ROLL_KINDS, ROLL_LIMITS, USUAL_COST, USUAL_ROLL } from '../../backtest/terms';
import { addPathCount, decimal, wholeNumber } from '../arguments';
import { addPositionOptions } from '../book/position-options';
import { addFitOptions } from '../fit/calibrate';
import { addVixOptions } from '../fit/vix-options';
import type { BacktestFlags } from './backtest-run';
import { addDynamicsOptions } from './dynamics-options';

const EXAMPLES = `
Examples:
  smilefit backtest positions.csv history.csv
  smilefit backtest --roll straddle history.csv --compare-model`;

export function addBacktestCommand(program: Command): void {
  const days = wholeNumber(ROLL_LIMITS.days.min, ROLL_LIMITS.days.max);
  const moneyness = decimal(ROLL_LIMITS.moneyness.min, ROLL_LIMITS.moneyness.max);
  const ofRoll = (flags: string, description: string, parse: (text: string) => number): Option =>
    new Option(flags, description).argParser(parse).implies({ roll: USUAL_ROLL.roll });
  const command = program
    .command('backtest')
    .description('run a book through many days of quotes, and compare the ways of hedging it')
    .argument('<files...>', 'a file of positions and then quote files, or with --roll only quote files')
    .addOption(new Option('--roll <kind>', 'in place of a book, buy this anew at even intervals').choices(ROLL_KINDS))
    .addOption(ofRoll('--roll-days <days>', `the term to buy (default: ${USUAL_ROLL.days})`, days))
    .addOption(ofRoll('--roll-moneyness <K/F>', 'the strike to buy: 0.9 or 90% (default: 1)', moneyness))
    .addOption(ofRoll('--roll-every <days>', `how long each is held (default: ${USUAL_ROLL.every})`, days))
    .addOption(ofRoll('--roll-quantity <n>', 'units of the underlying, below 0 to sell (default: 1)', decimal()))
    .option(
      '--cost <bp>',
      'what a hedge’s trade costs, in basis points of its worth',
      decimal(0, 1000),
      1e4 * USUAL_COST,
    )
    .option('--intraday', 'hedge at every snapshot, and not only at each day’s last')
    .option('--compare-model', 'also hedge by the model’s own delta, which takes a fit for every day')
    .option('--levels <file>', 'a table of daily levels, for fixings and touches that the quotes do not show')
    .option('--mixing <share>', 'the share of the model’s vol of vol for exotics: 0 is local vol', decimal(0, 1), 1)
    .addOption(new Option('--csv', 'print each day’s profit, its parts and the hedges as CSV').conflicts('json'));
  addFitOptions(addVixOptions(addPathCount(addPositionOptions(addDynamicsOptions(command)))))
    .addHelpText('after', EXAMPLES)
    .action(async (files: string[], flags: BacktestFlags) =>
      (await import('./backtest-run')).runBacktest(files, flags),
    );
}

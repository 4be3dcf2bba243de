import { availableParallelism } from 'node:os';
import { type Command, Option } from 'commander';
import { wholeNumber } from '../arguments';
import { addFitOptions } from '../fit/calibrate';
import { addVixOptions } from '../fit/vix-options';
import type { HistoryFlags } from './history-run';

export function addHistoryCommand(program: Command): void {
  const command = program
    .command('history')
    .description('fit a model to every day, or every snapshot of a day, in the files')
    .argument('<files...>', 'quote files of one day or of many');
  addFitOptions(addVixOptions(command))
    .option('--anchored', 'keep each day’s parameters near the day before’s, unless the quotes call for a move')
    .addOption(new Option('--csv', 'print the table as CSV').conflicts('json'))
    .option('--threads <n>', 'threads to use', wholeNumber(1, 256), availableParallelism())
    .addHelpText('after', '\nExample:\n  smilefit history quotes.csv --curve piecewise --csv')
    .action(async (files: string[], flags: HistoryFlags) => (await import('./history-run')).runHistory(files, flags));
}

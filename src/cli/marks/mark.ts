import type { Command } from 'commander';
import { addExportOptions } from './export-options';
import { addQuoteOptions } from '../quotes/quote-options';
import { addTuningOptions } from '../quotes/tuning-options';
import type { MarkFlags } from './mark-run';

export function addMarkCommand(program: Command): void {
  const command = program
    .command('mark')
    .description('mark each file of quotes: a surface inside the spreads that is free of arbitrage')
    .argument('<files...>', 'quote files')
    .option('--points <file>', 'JSON [[T, K/F], …] at which to give the marks')
    .option('--json', 'print a line of JSON for each file');
  addQuoteOptions(addExportOptions(addTuningOptions(command)))
    .addHelpText('after', '\nExample:\n  smilefit mark quotes.csv --export grids --format xlsx')
    .action(async (files: string[], flags: MarkFlags) => (await import('./mark-run')).markFiles(files, flags));
}

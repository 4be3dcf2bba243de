import type { Command } from 'commander';
import { decimal } from '../arguments';
import { addFitOptions } from '../fit/calibrate';
import { addSourceOptions } from './source';
import type { WatchFlags } from './watch-run';

export function addWatchCommand(program: Command): void {
  const command = program
    .command('watch')
    .description('follow live quotes, and print marks and a fit for each update')
    .argument('<source>', 'a file or folder that is rewritten, an address to poll, or - for standard input')
    .option('--max-lag <seconds>', 'answer batches together once one has waited this long', decimal(0), 1);
  addFitOptions(addSourceOptions(command))
    .addHelpText('after', '\nExample:\n  smilefit watch quotes.csv --model rbergomi --json')
    .action(async (source: string, flags: WatchFlags) => (await import('./watch-run')).watch(source, flags));
}

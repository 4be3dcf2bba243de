import { Argument, type Command } from 'commander';
import { EXPERIMENT_TITLES, type ExperimentName } from '../../methods/experiments/names';
import type { ReproduceFlags } from './reproduce-run';

export function addReproduceCommand(program: Command): void {
  const list = Object.entries(EXPERIMENT_TITLES).map(([name, title]) => `  ${name.padEnd(13)}${title}`);
  program
    .command('reproduce')
    .description('run one of the papers’ experiments, print its tables and write its result')
    .addArgument(new Argument('<name>', 'the experiment').choices([...Object.keys(EXPERIMENT_TITLES), 'all']))
    .option('--quick', 'run at a tiny size, only to check that it works')
    .option('--out <folder>', 'for results and networks; missing networks are trained (default: public/methods)')
    .option('--work <folder>', 'where examples are kept for the next run', '.training/methods')
    .option('--quotes <files...>', 'run curves or times on every day in these files, and only print the result')
    .addHelpText('after', `\nExperiments:\n${list.join('\n')}\n\nExample:\n  smilefit reproduce curves --quick`)
    .action(async (name: ExperimentName | 'all', flags: ReproduceFlags) =>
      (await import('./reproduce-run')).reproduce(name, flags),
    );
}

import type { Command } from 'commander';

async function listModels(): Promise<void> {
  const { MODELS } = await import('../../models/registry');
  const { JUMP_PARAMETERS } = await import('../../models/jumps/parameters');
  const jumps = { id: '--jumps', label: 'Jumps, for any model', parameters: JUMP_PARAMETERS };
  for (const { id, label, parameters } of [...MODELS, jumps]) {
    console.log(`${id}: ${label}`);
    for (const { name, min, max, description } of parameters)
      console.log(`  ${name.padEnd(15)}${`${min} to ${max}`.padEnd(15)}${description}`);
  }
}

export function addModelsCommand(program: Command): void {
  program
    .command('models')
    .description('list the models with their parameters and ranges')
    .addHelpText('after', '\nExample:\n  smilefit models')
    .action(listModels);
}

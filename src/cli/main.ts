#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { addBookCommand } from './book';
import { addCalibrateCommand } from './calibrate';
import { reportFault, watchOutput } from './faults';
import { addHistoryCommand } from './history';
import { addMarkCommand } from './mark';
import { addModelsCommand } from './models';
import { addPriceCommand } from './price';
import { addQuotesCommand } from './quotes';
import { addReproduceCommand } from './reproduce';
import { addServeCommand } from './serve';
import { addTrainCommand } from './train';
import { addValueCommand } from './value';

const program = new Command('smilefit')
  .description('Marks option quotes, and calibrates volatility models to them with neural networks.')
  .exitOverride();

addServeCommand(program);
addMarkCommand(program);
addCalibrateCommand(program);
addHistoryCommand(program);
addBookCommand(program);
addPriceCommand(program);
addValueCommand(program);
addModelsCommand(program);
addQuotesCommand(program);
addTrainCommand(program);
addReproduceCommand(program);

watchOutput();
try {
  await program.parseAsync();
} catch (error) {
  if (error instanceof CommanderError) process.exitCode = error.exitCode === 0 ? 0 : 2;
  else reportFault(error);
}

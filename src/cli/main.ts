#!/usr/bin/env node
import { Command, CommanderError } from 'commander';
import { addBacktestCommand } from './backtest/backtest';
import { addBookCommand } from './book/book';
import { addCalibrateCommand } from './fit/calibrate';
import { reportFault, watchOutput } from './faults';
import { addHistoryCommand } from './history/history';
import { addMarkCommand } from './marks/mark';
import { addModelsCommand } from './fit/models';
import { addPriceCommand } from './fit/price';
import { addQuotesCommand } from './quotes/quotes';
import { addReproduceCommand } from './research/reproduce';
import { addServeCommand } from './serve';
import { addTrainCommand } from './research/train';
import { addValueCommand } from './book/value';
import { addWatchCommand } from './live/watch';

const program = new Command('smilefit')
  .description('Marks option quotes, and calibrates volatility models to them with neural networks.')
  .exitOverride();

addServeCommand(program);
addMarkCommand(program);
addCalibrateCommand(program);
addHistoryCommand(program);
addWatchCommand(program);
addBookCommand(program);
addBacktestCommand(program);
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

/** Parsers for the values of flags. */
import { type Command, InvalidArgumentError } from 'commander';
import { MAX_PATHS } from '../paths/limits';

export function wholeNumber(min: number, max = Number.MAX_SAFE_INTEGER): (text: string) => number {
  return (text) => {
    const value = Number(text);
    if (text.trim() && Number.isInteger(value) && value >= min && value <= max) return value;
    const range = max < Number.MAX_SAFE_INTEGER ? `from ${min} to ${max}` : `of at least ${min}`;
    throw new InvalidArgumentError(`It must be a whole number ${range}.`);
  };
}

/** A percent sign divides by 100. */
export function decimal(min = -Infinity, max = Infinity): (text: string) => number {
  return (text) => {
    const value = text.endsWith('%') ? Number(text.slice(0, -1)) / 100 : Number(text);
    if (/\d/.test(text) && Number.isFinite(value) && value >= min && value <= max) return value;
    const range = max < Infinity ? ` from ${min} to ${max}` : min > -Infinity ? ` of at least ${min}` : '';
    throw new InvalidArgumentError(`It must be a number${range}.`);
  };
}

export const addPathCount = (command: Command): Command =>
  command.option('--paths <n>', 'Monte Carlo paths', wholeNumber(1, MAX_PATHS));

import { type Command, InvalidArgumentError, Option } from 'commander';
import { least, range } from 'd3-array';
import { InputError } from '../../errors';
import { UnclearError } from '../../quotes/errors';
import { checkSize } from '../../quotes/limits';
import { CHOICES, type QuoteOptions } from '../../quotes/options';
import type { OpenedQuotes } from '../../quotes/read';
import { describeDropped, type Reading } from '../../quotes/reading';
import { quoteCount } from '../../market/surface';
import { isRole, ROLES } from '../../quotes/table/roles';
import { decimal, wholeNumber } from '../arguments';
import { loadBytes } from '../read-text';

/** The flags of `addQuoteOptions`, as commander returns them. */
export type QuoteFlags = Omit<QuoteOptions, 'columns' | 'dividends'> & {
  readonly column?: QuoteOptions['columns'];
  readonly dividend?: QuoteOptions['dividends'];
};

/** How to give each setting, for the end of an error message. */
const USAGE: Record<keyof QuoteOptions, string> = {
  date: '--date YYYY-MM-DD',
  snapshot: '--snapshot N',
  expiry: '--expiry YYYY-MM-DD or --column HEADING=ROLE',
  underlying: '--underlying NAME',
  exercise: '--exercise european|american',
  rate: '--rate RATE or --forward EXPIRY=PRICE',
  dividendYield: '--dividend-yield YIELD',
  borrow: '--borrow RATE',
  spot: '--spot PRICE or --forward PRICE',
  forward: '--forward PRICE or --forward EXPIRY=PRICE',
  dateOrder: '--date-order dmy|mdy',
  decimalMark: '--decimal-mark point|comma',
  roughRate: '--rate RATE',
  dividends: '--dividend DATE=AMOUNT',
  volUnit: '--vol-unit percent|decimal',
  delta: '--delta CONVENTION',
  deltaSide: '--delta-side call|put',
  atm: '--atm forward|delta-neutral',
  callWord: '--call-word WORD --put-word WORD',
  putWord: '--put-word WORD',
  columns: '--column HEADING=ROLE',
};

const number = decimal();

function forward(text: string, earlier: QuoteOptions['forward']): QuoteOptions['forward'] {
  const [expiry, price] = text.split('=');
  if (earlier !== undefined && (price === undefined || typeof earlier === 'number')) {
    throw new InvalidArgumentError('Give one forward for all expiries, or EXPIRY=PRICE for each.');
  }
  return price === undefined ? number(text) : { ...(earlier as object), [expiry]: number(price) };
}

function dividend(text: string, earlier: QuoteOptions['dividends']): QuoteOptions['dividends'] {
  if (text === 'none') return { ...earlier };
  const [date, amount] = text.split('=');
  if (!amount || amount.endsWith('%'))
    throw new InvalidArgumentError('Write the ex-dividend date and the cash amount, as in 2025-04-11=1.25, or "none".');
  return { ...earlier, [date]: (earlier?.[date] ?? 0) + number(amount) };
}

function column(text: string, earlier: QuoteOptions['columns']): QuoteOptions['columns'] {
  const [, heading, role] = /^(.+)=(.*)$/.exec(text) ?? [];
  if (!isRole(role)) throw new InvalidArgumentError(`Write HEADING=ROLE. The roles are ${ROLES.join(', ')}.`);
  return { ...earlier, [heading]: role };
}

export function addQuoteOptions(command: Command): Command {
  const choice = (flag: string, help: string, choices: readonly string[]) => new Option(flag, help).choices(choices);
  return command
    .option('--date <date>', 'quote date or time (ISO); picks the day in a file of several')
    .option('--snapshot <n>', 'picks one of a day’s snapshots, or of an archive’s undated files', wholeNumber(1))
    .option('--expiry <date>', 'expiry date (ISO) of a table that names none')
    .option('--underlying <name>', 'picks the underlying in a file of several, or names it')
    .addOption(choice('--exercise <style>', 'exercise style', CHOICES.exercise))
    .option('--rate <rate>', 'interest rate, continuously compounded: 0.04 or 4%', number)
    .option('--dividend-yield <yield>', 'dividend yield, where put-call parity gives no forward', number)
    .option('--dividend <date=amount>', 'a cash dividend, by its ex-dividend date (repeatable), or none', dividend)
    .option('--borrow <rate>', 'yearly cost of borrowing the share', number)
    .option('--spot <price>', 'spot, where put-call parity gives no forward', number)
    .option('--forward <[expiry=]price>', 'forward of every expiry, or of one (repeatable)', forward)
    .addOption(choice('--date-order <order>', 'how to read dates like 03/04/2025', CHOICES.dateOrder))
    .addOption(choice('--decimal-mark <mark>', 'how to read numbers like 1,234', CHOICES.decimalMark))
    .addOption(choice('--vol-unit <unit>', 'the unit of vols that have no percent sign', CHOICES.volUnit))
    .addOption(choice('--delta <convention>', 'for vols by delta; "adjusted" includes the premium', CHOICES.delta))
    .addOption(choice('--delta-side <side>', 'whose deltas bare numbers are', CHOICES.deltaSide))
    .addOption(choice('--atm <strike>', 'what "at the money" means, for vols by delta', CHOICES.atm))
    .option('--call-word <word>', 'what the column of types calls a call')
    .option('--put-word <word>', 'what it calls a put')
    .option('--column <heading=role>', "a column's role; #3 names the third column (repeatable)", column);
}

/** The error as the command line words it: with the flag that settles it. */
function reworded(error: unknown): unknown {
  if (error instanceof UnclearError) {
    return new InputError(error.code, `${error.message} Settle it with ${USAGE[error.setting]}.`);
  }
  const { code, message } = error as NodeJS.ErrnoException;
  if (code === 'needs-index')
    return new InputError(code, `${message} Name the index’s file, and this one after --vix.`);
  return error;
}

/** The same, after the file's name. */
export function fileError(file: string, error: unknown): unknown {
  const worded = reworded(error);
  return worded instanceof InputError ? new InputError(worded.code, `${file}: ${worded.message}`) : worded;
}

export const quoteOptionsOf = (flags: QuoteFlags): QuoteOptions => ({
  ...flags,
  columns: flags.column,
  dividends: flags.dividend,
});

/** Opens a quote file, ready to read any of its days. Its errors do not name the file. */
export async function openQuoteFile(file: string, flags: QuoteFlags): Promise<OpenedQuotes> {
  try {
    // Commands that read no quotes do not pay for loading the reader.
    const [{ openQuotes }, bytes] = await Promise.all([import('../../quotes/read'), loadBytes(file, checkSize)]);
    return await openQuotes(bytes, quoteOptionsOf(flags));
  } catch (error) {
    throw reworded(error);
  }
}

/** Of several snapshots on the day of `time`, the one nearest to it. Without such a day, the file's last. */
function readNearest({ days, snapshotCount, readDay }: OpenedQuotes, time: string): Reading {
  const day = days.find((each) => time.startsWith(each));
  if (!day) return readDay(undefined);
  const readings = range(snapshotCount(day)).map((i) => readDay(day, i + 1));
  return least(readings, ({ surface }) => Math.abs(Date.parse(surface.quoteTime!) - Date.parse(time))) ?? readings[0];
}

/** Reads a quote file without a word on standard error. Of several snapshots it reads the one at `time`, an ISO date or time. */
export async function readQuoteFile(file: string, flags: QuoteFlags, time?: string): Promise<Reading> {
  try {
    const opened = await openQuoteFile(file, flags);
    return time && !flags.date ? readNearest(opened, time) : opened.readDay(flags.date, flags.snapshot);
  } catch (error) {
    throw fileError(file, error);
  }
}

/** Reads a quote file, and says on standard error what was dropped and assumed. */
export async function loadQuotes(file: string, flags: QuoteFlags, time?: string): Promise<Reading> {
  const reading = await readQuoteFile(file, flags, time);
  const dropped = describeDropped(reading.dropped);
  if (dropped) console.error(`${file}: Kept ${quoteCount(reading.surface)} quotes. Dropped ${dropped}.`);
  for (const assumption of reading.assumptions) console.error(`${file}: ${assumption}`);
  return reading;
}

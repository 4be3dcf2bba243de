/** The flags for a file of positions, and reading one with them. */
import { type Command, InvalidArgumentError, Option } from 'commander';
import type { PositionOptions, PositionReading } from '../../book/read/reading';
import { InputError } from '../../errors';
import type { Market } from '../../market/surface';
import { UnclearError } from '../../quotes/errors';
import { CHOICES } from '../../quotes/options';
import { fileError } from '../quotes/quote-options';
import { readBytes } from '../read-text';

/** The flags of `addPositionOptions`, as commander returns them. */
export interface PositionFlags {
  readonly positionColumn?: PositionOptions['columns'];
  readonly positionDateOrder?: PositionOptions['dateOrder'];
  readonly positionDecimalMark?: PositionOptions['decimalMark'];
}

/** How to give each setting, for the end of an error message. */
const USAGE: Readonly<Record<string, string>> = {
  columns: '--position-column HEADING=ROLE',
  dateOrder: '--position-date-order dmy|mdy',
  decimalMark: '--position-decimal-mark point|comma',
};

function column(text: string, earlier: PositionOptions['columns']): PositionOptions['columns'] {
  const [, heading, role] = /^(.+)=(.+)$/.exec(text) ?? [];
  if (!role) throw new InvalidArgumentError('Write HEADING=ROLE, as in Held=quantity or Score=ignore.');
  return { ...earlier, [heading]: role };
}

export function addPositionOptions(command: Command): Command {
  return command
    .option('--position-column <heading=role>', 'the role of a column of positions, or ignore (repeatable)', column)
    .addOption(
      new Option('--position-date-order <order>', 'as --date-order, for the positions').choices(CHOICES.dateOrder),
    )
    .addOption(
      new Option('--position-decimal-mark <mark>', 'as --decimal-mark, for the positions').choices(CHOICES.decimalMark),
    );
}

/** Reads the positions on a market's underlying, and says on standard error what was assumed, passed over and set aside. */
export async function loadPositions(file: string, flags: PositionFlags, market: Market): Promise<PositionReading> {
  const bytes = await readBytes(file);
  // Commands that read no positions do not pay for loading the reader.
  const [{ readPositionFile }, { describeReading }] = await Promise.all([
    import('../../book/read'),
    import('../../book/read/reading'),
  ]);
  const { positionColumn: columns, positionDateOrder: dateOrder, positionDecimalMark: decimalMark } = flags;
  const reading = await readPositionFile(bytes, { columns, dateOrder, decimalMark, market }).catch((error) => {
    const worded =
      error instanceof UnclearError &&
      new InputError(error.code, `${error.message} Settle it with ${USAGE[error.setting]}.`);
    throw fileError(file, worded || error);
  });
  for (const sentence of describeReading(reading)) console.error(`${file}: ${sentence}`);
  return reading;
}

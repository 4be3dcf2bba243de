import type { Command } from 'commander';
import { describeDropped, type Reading } from '../../quotes/reading';
import { dividendTable } from '../../market/dividend-table';
import { atmVol, quoteCount } from '../../market/surface';
import { addQuoteOptions, type QuoteFlags, readQuoteFile } from './quote-options';

function summarise({ surface, day, days, dropped, assumptions }: Reading) {
  const { dividends, borrow } = dividendTable(surface);
  const slices = surface.slices.map((slice) => ({
    T: slice.T,
    expiry: slice.expiry,
    forward: slice.forward,
    discount: slice.discount,
    borrow: borrow.find(({ T }) => T === slice.T)?.rate,
    atmVol: atmVol(slice),
    quotes: slice.strikes.length,
  }));
  const { underlying, spot, exercise, quoteTime } = surface;
  return {
    slices,
    underlying,
    spot,
    exercise,
    dividends,
    quoteTime,
    day,
    days,
    kept: quoteCount(surface),
    dropped,
    assumptions,
  };
}

type Summary = ReturnType<typeof summarise>;

const percent = (value: number | null | undefined): string =>
  typeof value === 'number' ? `${(Math.round(1e4 * value) / 100).toFixed(2)}%` : '-';

function aligned(rows: readonly (readonly string[])[]): string[] {
  const widths = rows[0].map((_, i) => rows.reduce((width, row) => Math.max(width, row[i].length), 0));
  return [...rows.map((row) => row.map((cell, i) => cell.padStart(widths[i])).join('  ')), ''];
}

function expiryLines(slices: Summary['slices']): string[] {
  const hasBorrow = slices.some(({ borrow }) => borrow !== undefined);
  return aligned([
    ['Expiry', 'Years', 'Forward', 'Discount', ...(hasBorrow ? ['Borrow'] : []), 'ATM vol', 'Quotes'],
    ...slices.map((slice) => [
      slice.expiry ?? '-',
      slice.T.toFixed(5),
      slice.forward.toPrecision(6),
      slice.discount?.toFixed(5) ?? '-',
      ...(hasBorrow ? [percent(slice.borrow)] : []),
      percent(slice.atmVol),
      String(slice.quotes),
    ]),
  ]);
}

function dividendLines(dividends: Summary['dividends']): string[] {
  if (dividends.length === 0) return [];
  const rows = dividends.map(({ date = '-', T, amount }) => [date, T.toFixed(5), amount.toPrecision(4)]);
  const flags = rows.map(([date, , amount]) => `--dividend ${date}=${amount}`).join(' ');
  return [
    ...aligned([['Ex-dividend', 'Years', 'Amount'], ...rows]),
    `To correct the dividends, give ${dividends[0].date ? `the whole list: ${flags}` : '--date, and each as --dividend DATE=AMOUNT'}`,
    '',
  ];
}

function report({ slices, dividends, quoteTime, kept, dropped, assumptions }: Summary): string {
  return [
    ...expiryLines(slices),
    ...dividendLines(dividends),
    `Kept ${kept} quotes${quoteTime ? ` of ${quoteTime}` : ''}. Dropped ${describeDropped(dropped) || 'none'}.`,
    ...assumptions,
  ].join('\n');
}

export function addQuotesCommand(program: Command): void {
  const command = program
    .command('quotes')
    .description('Show the expiries, forwards, dividends and vols in a quote file, and what was dropped and assumed.')
    .argument('<file>', 'a CSV, TSV, xlsx, Parquet or JSON file of option quotes, or a zip or gzip of one');
  addQuoteOptions(command)
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExample:\n  smilefit quotes chain.csv --date 2025-03-14')
    .action(async (file: string, flags: QuoteFlags & { json?: boolean }) => {
      // This command only shows a file, so it shows a rough rate, with its doubt, where a fit would ask for one.
      const summary = summarise(await readQuoteFile(file, { ...flags, roughRate: true }));
      console.log(flags.json ? JSON.stringify(summary) : report(summary));
    });
}

import type { Command } from 'commander';
import { describeDropped, type Reading } from '../../quotes/reading';
import { atmVol, quoteCount } from '../../market/surface';
import { addQuoteOptions, type QuoteFlags, readQuoteFile } from './quote-options';

function summarise({ surface, day, days, dropped, assumptions }: Reading) {
  const slices = surface.slices.map((slice) => ({
    T: slice.T,
    expiry: slice.expiry,
    forward: slice.forward,
    discount: slice.discount,
    atmVol: atmVol(slice),
    quotes: slice.strikes.length,
  }));
  const { underlying, spot, exercise, quoteTime } = surface;
  return { slices, underlying, spot, exercise, quoteTime, day, days, kept: quoteCount(surface), dropped, assumptions };
}

function report({ slices, quoteTime, kept, dropped, assumptions }: ReturnType<typeof summarise>): string {
  const rows = [
    ['Expiry', 'Years', 'Forward', 'Discount', 'ATM vol', 'Quotes'],
    ...slices.map((slice) => [
      slice.expiry ?? '-',
      slice.T.toFixed(5),
      slice.forward.toPrecision(6),
      slice.discount?.toFixed(5) ?? '-',
      slice.atmVol === null ? '-' : `${(100 * slice.atmVol).toFixed(2)}%`,
      String(slice.quotes),
    ]),
  ];
  const widths = rows[0].map((_, i) => rows.reduce((width, row) => Math.max(width, row[i].length), 0));
  return [
    ...rows.map((row) => row.map((cell, i) => cell.padStart(widths[i])).join('  ')),
    '',
    `Kept ${kept} quotes${quoteTime ? ` of ${quoteTime}` : ''}. Dropped ${describeDropped(dropped) || 'none'}.`,
    ...assumptions,
  ].join('\n');
}

export function addQuotesCommand(program: Command): void {
  const command = program
    .command('quotes')
    .description('Show the expiries, forwards and vols in a quote file, and what was dropped and assumed.')
    .argument('<file>', 'a CSV, TSV, xlsx or JSON file of option quotes, or a zip or gzip of one');
  addQuoteOptions(command)
    .option('--json', 'print JSON')
    .addHelpText('after', '\nExample:\n  smilefit quotes chain.csv --date 2025-03-14')
    .action(async (file: string, flags: QuoteFlags & { json?: boolean }) => {
      // This command only shows a file, so it shows a rough rate, with its doubt, where a fit would ask for one.
      const summary = summarise(await readQuoteFile(file, { ...flags, roughRate: true }));
      console.log(flags.json ? JSON.stringify(summary) : report(summary));
    });
}

import type { TenorFigures } from '../../analytics/tenors';
import { type DayMarks, markDay } from '../../timeline/mark-day';
import { applyLimits } from '../../market/limits';
import { SHAPE_MODEL } from '../../marks/mark';
import { marksSurface } from '../../marks/surface';
import { loadNetwork } from '../../node/load';
import { parsePoints, priceCase } from '../../pricing/cases';
import { formatTable } from '../../text-table';
import { eachMarket } from '../quotes/each-market';
import { checkExportNames, type ExportFlags, exportGrids } from './export-options';
import type { QuoteFlags } from '../quotes/quote-options';
import { readText } from '../read-text';
import { type TuningFlags, tuningFor, tuningOf } from '../quotes/tuning-options';
import { isQuoted, quotedRangeAt } from '../../surface/quoted';

export type MarkFlags = QuoteFlags & TuningFlags & ExportFlags & { points?: string; json?: boolean };

/** A table names at most this many missed quotes. JSON names all. */
const MISSED_ROWS = 20;

const points = (vol: number): string => (Number.isFinite(vol) ? (100 * vol).toFixed(2) : '–');

/** The marks as a line of JSON gives them. */
export const marksRecord = ({ marks: { inside, quotes, missed, elapsedMs }, tenors }: DayMarks): object => ({
  inside,
  quotes,
  missed,
  tenors,
  elapsedMs,
});

const starred = (text: string, isExtrapolated = false): string => (isExtrapolated ? `${text}*` : text);

const FIGURES = ['atm', 'riskReversal25', 'butterfly25', 'riskReversal10', 'butterfly10', 'swap'] as const;

function tenorTable(tenors: readonly TenorFigures[]): string {
  return formatTable({
    columns: ['Tenor', 'ATM', '25Δ RR', '25Δ BF', '10Δ RR', '10Δ BF', 'Var swap', 'Unquoted'],
    rows: tenors.map((figures) => [
      figures.tenor,
      ...FIGURES.map((name) => starred(points(figures[name]), figures.extrapolated?.includes(name))),
      `${(100 * figures.swapBeyond!).toFixed(0)}%`,
    ]),
  });
}

function report(file: string, { marks: { inside, quotes, missed, elapsedMs }, tenors }: DayMarks): string[] {
  const share = inside >= 0 ? `, ${(100 * inside).toFixed(2)}% inside the spread` : '';
  const rows = missed
    .slice(0, MISSED_ROWS)
    .map(({ T, expiry, strike, bid, ask, mark }) => [expiry ?? T, String(strike), ...[bid, ask, mark].map(points)]);
  const more = missed.length > rows.length ? `, of which --json lists all` : '';
  return [
    `${file}: ${quotes} quotes marked in ${elapsedMs.toFixed(0)} ms${share}. Vols are in percent.`,
    tenorTable(tenors),
    '* Extrapolated. Unquoted is the share of the swap’s variance that comes from beyond the quotes.',
    ...(rows.length === 0
      ? []
      : [
          `Quotes that the marks cannot meet: ${missed.length}${more}.`,
          formatTable({ columns: ['Expiry', 'Strike', 'Bid', 'Ask', 'Mark'], rows }),
        ]),
  ];
}

export async function markFiles(files: string[], flags: MarkFlags): Promise<void> {
  // Bad flags are refused before any file is read.
  tuningOf(flags);
  checkExportNames(files, flags);
  const wanted = flags.points === undefined ? undefined : parsePoints(flags.points, await readText(flags.points));
  const network = await loadNetwork(SHAPE_MODEL);
  await eachMarket(files, flags, async (file, market) => {
    const tuning = tuningFor(market, flags);
    const day = await markDay(network, applyLimits(market, tuning.limits), tuning);
    const surface = marksSurface(day.marks);
    const { price, quoted = [] } = surface;
    const isBeyond = wanted?.map(([T, moneyness]) => !isQuoted(quotedRangeAt(quoted, T), Math.log(moneyness)));
    const priced =
      wanted &&
      (await priceCase({ points: wanted }, async (strips) => (await price(strips)).map((vols) => ({ vols }))));
    if (flags.json)
      console.log(JSON.stringify({ ...marksRecord(day), impliedVols: priced?.vols, extrapolated: isBeyond, file }));
    else {
      const rows = wanted?.map(([T, moneyness], i) => [
        String(T),
        String(moneyness),
        starred(points(priced!.vols[i]), isBeyond![i]),
      ]);
      console.log(
        [...report(file, day), ...(rows ? [formatTable({ columns: ['T', 'K/F', 'Mark'], rows })] : [])].join('\n\n'),
      );
    }
    await exportGrids(file, flags, market, surface, 'Marks');
  });
}

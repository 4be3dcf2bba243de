/** Reads one day's rows into quotes. */
import { max } from 'd3-array';
import type { Exercise, Side } from '../../market/surface';
import { parseName } from '../cells/contracts';
import { UnclearError } from '../errors';
import { checkQuotes } from '../limits';
import { formatInstant } from '../../market/instants';
import type { Exchange } from '../../market/exchanges';
import { median, memoize, spread } from '../statistics';
import { sideOfPrices, smileIn } from '../table/contents';
import type { QuoteFile } from '../table/file';
import { cellOf, hasField, headingOf, type Layout } from '../table/layout';
import { type Field, quotesVols } from '../table/roles';
import type { Section } from '../table/tables';
import type { Chain, Quote } from './chain';
import { type ChosenDay, recencyOf, type Run } from './days';
import { Deliverables } from './deliverables';
import { CONTRADICTORY, SeriesIndex } from './terms';
import { checkTypeWords, typeColumnHint } from './type-words';
import { tickerOf, unclearUnderlying } from './underlyings';
import { isByDelta, type LiveOptions, rowReader } from './written';

/** Where nothing names a table's side, its prices show it. */
function unnamedSide(file: QuoteFile, { layout, rows }: Section): Side | undefined {
  const [{ columns, side }] = layout.legs;
  if (side || quotesVols(layout.quoting!) || hasField(layout, 'type', 'contract')) return undefined;
  const body = rows.slice(0, 2000).map((at) => file.sheet.rows[at]);
  const term = columns.expiry ?? columns.years ?? columns.days;
  const found = sideOfPrices(
    smileIn(body, columns[layout.quoting!.at(-1)!]!, columns.strike ?? columns.moneyness ?? -1, term),
  );
  if (found) return found;
  throw new UnclearError(
    'no-side',
    `Nothing says which prices are calls and which are puts: no column has the role "type".${typeColumnHint(file)} If they are vols, their roles are "bid-iv" and "ask-iv", or "iv".`,
    'columns',
  );
}

function checkUnderlyings(found: ReadonlySet<string>, matched: boolean, named: string | undefined): void {
  if ((found.size > 0 && !matched) || (found.size > 1 && !named)) throw unclearUnderlying(found, named);
}

/** A few rows that contradict their symbols are typing errors. Many mean that a whole column is not what it seems. */
function checkSymbols(quotes: readonly Quote[], { sheet, tables: { main } }: QuoteFile): void {
  const odd = quotes.filter(({ dropped }) => dropped === 'contradictory');
  if (odd.length <= 0.05 * quotes.length) return;
  const field = odd[0].series ? 'type' : 'expiry';
  const cell = (wanted: Field) => cellOf(sheet.rows[odd[0].row - 1], main.legs[0], wanted).slice(0, 60);
  const message = `The ${field} contradicts the symbol in ${odd.length} quotes: row ${odd[0].row} has "${cell(field)}" and "${cell('contract')}". Give the wrong column the role "ignore".`;
  throw new UnclearError('contradictory-symbols', message, 'columns');
}

function nameNote({ sheet, conventions }: QuoteFile, { runs: [{ section, rows }] }: ChosenDay): string[] {
  const name = cellOf(sheet.rows[rows[0]], section.layout.legs[0], 'name');
  const strike = parseName(name, conventions.mark)?.strike;
  return strike ? [`Took each strike from the contract's name: ${strike} from "${name}".`] : [];
}

function fileSpot(quotes: readonly Quote[]): number {
  const spots = spread(quotes, 200).map(({ spot }) => spot);
  return median(spots.filter((spot) => spot > 0));
}

function captionsOf({ titles, layout }: Section): string {
  return [...titles.slice(-20), layout.headings].map((row) => row.slice(0, 50).join(' ').slice(0, 500)).join('\n');
}

export function gather(
  file: QuoteFile,
  day: ChosenDay,
  exchange: Exchange,
  underlying: string | undefined,
  options: LiveOptions,
): Chain {
  const layout = file.tables.main;
  const quoting = layout.quoting!;
  const ticker = underlying && tickerOf(underlying);
  const needsSide = !quotesVols(quoting);
  // On a coin's exchange, the price of the underlying is that of the expiry's own future.
  const spotIsFuture = exchange.closed === 'never' && /^und/i.test(headingOf(layout, 'spot'));
  const index = new SeriesIndex(file, exchange, underlying, day.instant, options);
  const readerFor = memoize((own: Layout) => rowReader(file, own, options));
  const sideIn = memoize((section: Section) => unnamedSide(file, section));
  const isDated = day.runs.some((run) => run.stamp);
  const staleBefore = max(day.runs, ({ stamp }) => recencyOf(stamp))! - (options.maxAge ?? Infinity) / 60;
  const quotes: Quote[] = [];
  const deliverables = new Deliverables();
  const underlyings = new Set<string>();
  let exercise: Exercise | undefined;
  let dividendSchedule: string | undefined;

  function addRun(run: Run): void {
    const { section, facts } = run;
    const { legs } = section.layout;
    const read = readerFor(section.layout);
    const stamped = recencyOf(run.stamp);
    const recency = stamped > day.cutoff ? -stamped : stamped;
    const rowsNameSide = isByDelta(layout) || legs.some(({ columns }) => 'type' in columns || 'contract' in columns);
    for (const at of run.rows) {
      const row = file.sheet.rows[at];
      const byLeg = read(at, facts);
      for (let leg = 0; leg < legs.length; leg++) {
        const written = byLeg[leg];
        if (!written) continue;
        const named = written.names.underlying;
        if (named) underlyings.add(named);
        if (named && named !== ticker) continue;
        exercise ??= written.exercise;
        dividendSchedule ||= written.dividendSchedule;

        const found = index.find(written, row, legs[leg], run);
        const series = found === CONTRADICTORY ? undefined : found;
        const side = written.side ?? (rowsNameSide ? undefined : (facts.side ?? sideIn(section)));
        const isPlaced = series && (side || !needsSide) && (run.stamp || !isDated);
        const quote: Quote = {
          row: at + 1,
          series,
          side,
          strike: written.strike,
          bid: written.bid,
          ask: written.ask,
          midPlace: written.midPlace,
          excluded: written.excluded,
          forward: written.forward || (spotIsFuture ? written.spot : (facts.forward ?? NaN)),
          spot: (!spotIsFuture && written.spot) || (facts.spot ?? NaN),
          recency,
          inPercent: written.inPercent,
          untraded: written.untraded,
          delta: written.delta,
          vol: NaN,
          dropped: found === CONTRADICTORY ? found : (written.fault ?? (isPlaced ? undefined : 'unreadable')),
        };
        if (stamped < staleBefore) quote.dropped ??= 'stale';
        checkQuotes(quotes.push(quote));
        series?.quotes.push(quote);
        if (!quote.dropped) deliverables.add(quote, written.deliverable);
      }
    }
  }

  for (const run of day.runs) addRun(run);
  checkUnderlyings(underlyings, quotes.length > 0, options.underlying);
  checkSymbols(quotes, file);
  checkTypeWords(quotes, file, options);
  deliverables.dropOdd();

  const assumptions = index.misdated
    ? ["The title's date does not fit the times to expiry: used those as written."]
    : day.assumptions;
  const quoteTime = day.instant === undefined || index.misdated ? undefined : formatInstant(day.instant, exchange);
  return {
    quotes,
    series: index.all(),
    layout,
    quoting,
    captions: captionsOf(day.runs[0].section),
    exchange,
    underlying,
    exercise: options.exercise ?? exercise ?? exchange.exercise,
    dividendSchedule,
    spot: options.spot ?? fileSpot(quotes),
    quoteTime,
    assumptions: [
      ...assumptions,
      ...file.conventions.assumptions,
      ...index.assumptions,
      ...nameNote(file, day),
      ...(ticker === underlying ? [] : [`Took ${ticker} to be the US fund, and not the coin.`]),
    ],
  };
}

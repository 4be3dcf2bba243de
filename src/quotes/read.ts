/**
 * The reader's pipeline: bytes → sheet → tables with roles (table/) → one day's quotes (chain/) → forwards and vols
 * (vols/). It asks, by throwing an UnclearError, wherever the file leaves a choice that would change the result.
 */
import { InputError } from '../errors';
import { type Chain, inPlay } from './chain/chain';
import { clean } from './chain/clean';
import { chooseDay, chooseSnapshot, sortByDay, timeOfRuns } from './chain/days';
import type { DropReason } from './chain/drop-reasons';
import { dropExcluded, withoutStrikes } from './chain/excluded';
import { gather } from './chain/gather';
import { checkMatrix, dropPlaceholders, scaleMoneyness, scaleStrikes, scaleVols } from './chain/scale';
import { memberOf, splitDay } from './chain/snapshots';
import { expectedUnderlying, holdsUnderlying } from './chain/underlyings';
import { dropOtherMoment } from './chain/settlements';
import { dropUntraded } from './chain/untraded';
import { UnclearError } from './errors';
import { exchangeOf } from '../market/exchanges';
import { checkOptions, type QuoteOptions } from './options';
import { CUT_OFF, describeDropped, type OpenedQuotes, type Reading } from './reading';
import type { Market, Slice } from '../market/surface';
import { memoize } from './statistics';
import { type QuoteFile, understand } from './table/file';
import { hasField } from './table/layout';
import { quotesVols } from './table/roles';
import { loadSheet, type Sheet } from './table/sheet';
import { findTables, type Tables } from './table/tables';
import { placeDeltas } from './vols/deltas';
import { dropOffSpot } from './vols/off-spot';
import { forwardsFromPrices } from './vols/price-forwards';
import { sliceOf } from './vols/slices';
import { forwardsFromVols } from './vols/vol-forwards';
import { withVixRead } from './vix';

export type { OpenedQuotes, QuoteOptions, Reading };

/** Puts the quotes in their natural units, and drops those that are unusable. Returns whether strikes are ratios. */
function prepare(chain: Chain, options: QuoteOptions): boolean {
  const inPrices = !quotesVols(chain.quoting);
  const isByDelta = chain.quotes.some(({ delta }) => delta);
  const relative =
    isByDelta ||
    scaleMoneyness(chain, options.spot ?? (typeof options.forward === 'number' ? options.forward : undefined));
  if (relative && inPrices) {
    throw new UnclearError(
      'missing-column',
      'Prices need cash strikes, and the table has only moneyness or deltas.',
      'columns',
    );
  }
  if (!inPrices) scaleVols(chain, options);
  if (isByDelta) placeDeltas(chain, options);
  if (!inPrices) dropPlaceholders(chain);
  clean(chain);
  if (chain.series.length === 0) return relative;
  if (chain.layout.roles.includes('matrix')) checkMatrix(chain, relative && !isByDelta);
  if (chain.exchange.closed !== 'never') scaleStrikes(chain, inPrices);
  if (chain.quoting[0] === 'last')
    chain.assumptions.push('The file has no bids and asks: used its prices as mids. Last trades may be stale.');
  dropUntraded(chain);
  return relative;
}

function slicesOf(chain: Chain, options: QuoteOptions): Slice[] {
  const inPrices = !quotesVols(chain.quoting);
  const relative = prepare(chain, options);
  if (inPrices && !chain.exchange.onFutures) dropOffSpot(chain, options);
  if (chain.series.length === 0) return [];
  const financings = inPrices ? forwardsFromPrices(chain, options) : forwardsFromVols(chain, relative, options);
  chain.dividends = financings.at(-1)!.dividends;
  // A matrix spans the money, so labels that do not are something else, such as deltas.
  const factor = chain.layout.roles.includes('matrix') ? 2 : 100;
  const isNear = (strike: number, i: number) => Math.abs(Math.log(strike / financings[i].forward)) < Math.log(factor);
  if (!chain.series.some(({ quotes }, i) => quotes.some(({ strike }) => isNear(strike, i)))) {
    const message = `No strike is within a factor of ${factor} of its forward: the two are in different units.`;
    throw new UnclearError('far-strikes', message, 'columns');
  }
  const slices = chain.series
    .map((series, i) => sliceOf(series, financings[i], inPrices))
    .filter(({ strikes }) => strikes.length > 0);
  if (
    hasField(chain.layout, 'name') &&
    slices.length > 0 &&
    slices.every(({ mid }) => mid.every((vol) => vol < 0.01))
  ) {
    throw new UnclearError(
      'far-strikes',
      'The numbers in the names give vols below 1%, so they are not the strikes.',
      'columns',
    );
  }
  return slices;
}

/** Refuses a day with nothing left, or with so much impossible that the rest cannot be trusted. */
function checkOutcome({ quotes, quoteTime, spot }: Chain, dropped: Reading['dropped']): void {
  const summary = describeDropped(dropped);
  if (!quotes.some(inPlay)) {
    if ((dropped.expired ?? 0) > quotes.length / 2 && quoteTime) {
      throw new UnclearError('no-quotes', `No quote is usable at ${quoteTime}: ${summary}.`, 'date');
    }
    throw new InputError('no-quotes', `No quote is usable${summary && `: ${summary}`}.`);
  }
  let [sound, impossible] = [0, 0];
  for (const { dropped: reason, strike } of quotes) {
    if (!reason || reason === 'in-the-money') sound++;
    else if (reason === 'below-intrinsic' || reason === 'above-bound') impossible++;
    // Calls far above the spot may be left from before a split, which says nothing against the rest.
    else if (reason === 'arbitrage' && !(strike > 1.5 * spot)) impossible++;
  }
  if (impossible > 0.75 * sound) {
    const message = `Too many prices are impossible (${summary}). The columns, the sides or the forward may be wrong.`;
    throw new UnclearError('impossible-prices', message, 'columns');
  }
}

/** Opens a sheet whose tables are found. The app takes the steps one by one, to show its guesses even if this fails. */
export function openTables(sheet: Sheet, tables: Tables, options: QuoteOptions): OpenedQuotes {
  checkOptions(options);
  const file = understand(sheet, tables, options);
  return withVixRead((given) => openUnderlying(file, given), options);
}

function openUnderlying(file: QuoteFile, options: QuoteOptions): OpenedQuotes {
  const { sheet, tables } = file;
  const underlying = expectedUnderlying(file, options.underlying);
  const exchange = exchangeOf(underlying);
  const byDay = sortByDay(file, exchange);
  const days = [...byDay.keys()].filter(Boolean);

  const snapshotsOf = memoize((day: string) =>
    // A live table has one row for each contract.
    'memory' in options ? [byDay.get(day)!] : splitDay(file, byDay.get(day)!),
  );

  function readDay(date: string | undefined, wanted?: number): Reading {
    // Naming one of the file's own days chooses it, and overrides nothing.
    const override = date !== undefined && byDay.has(date) ? undefined : date;
    const day = chooseDay(byDay, exchange, date);
    const snapshots = snapshotsOf(day.name);
    const snapshot = chooseSnapshot(snapshots, day.given, wanted);
    const chosen = timeOfRuns(snapshots[snapshot - 1], day, exchange, (run) => holdsUnderlying(file, run, underlying));
    const member = snapshots.length > 1 && !day.name ? memberOf(file, chosen.runs[0]) : undefined;
    if (snapshots.length > 1 && !wanted) {
      chosen.assumptions.push(
        member
          ? `The archive holds ${snapshots.length} chains without dates. Read the last, ${member}.`
          : `The day has ${snapshots.length} snapshots. Read number ${snapshot}.`,
      );
    }
    const chain = gather(file, chosen, exchange, underlying, { ...options, date: override });
    if (tables.skippedRows > 0)
      chain.assumptions.push(
        `Skipped ${tables.skippedRows} rows of other tables, which do not quote in the way that the main one does.`,
      );
    if (sheet.isCutOff) chain.assumptions.push(CUT_OFF);
    dropOtherMoment(chain, file);
    const slices = slicesOf(chain, options);
    const excluded = dropExcluded(chain, slices);
    const dropped: Partial<Record<DropReason, number>> = {};
    for (const quote of chain.quotes) if (quote.dropped) dropped[quote.dropped] = (dropped[quote.dropped] ?? 0) + 1;
    checkOutcome(chain, dropped);
    const { quotes, quoteTime, spot, exercise, dividends, assumptions } = chain;
    const market: Market = {
      slices,
      ...(quoteTime && { quoteTime }),
      ...(underlying && { underlying }),
      ...(spot > 0 && { spot }),
      ...(exercise && { exercise }),
      ...(dividends && { dividends }),
    };
    const surface = excluded ? withoutStrikes(market, excluded) : market;
    const whole = excluded && { surface: market, excluded };
    const place = { day: quoteTime?.slice(0, 10), snapshot, member };
    return { surface, whole, dropped, quotes, underlying, assumptions, ...place, days, readDay };
  }
  const snapshotCount = (day: string | undefined): number => snapshotsOf(chooseDay(byDay, exchange, day).name).length;
  return { days, snapshotCount, readDay };
}

export async function openQuotes(input: Uint8Array | string, options: QuoteOptions = {}): Promise<OpenedQuotes> {
  const sheet = await loadSheet(input);
  return openTables(sheet, findTables(sheet.rows, options), options);
}

/** Reads a CSV, TSV, xlsx or JSON file of option quotes, perhaps in a zip or gzip archive, or cells pasted from a spreadsheet. */
export async function readQuotes(input: Uint8Array | string, options: QuoteOptions = {}): Promise<Reading> {
  return (await openQuotes(input, options)).readDay(options.date, options.snapshot);
}

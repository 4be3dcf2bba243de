/**
 * Vol grids for a risk system. Their rows and columns are chosen for the surface at hand, so that linear interpolation
 * of the vols loses under 5 bp. Vols and terms are in calendar time.
 */
import { extent, range, tickStep, ticks } from 'd3-array';
import { TENOR_DAYS, volsByDelta } from '../analytics/tenors';
import { carryAt } from '../market/carry';
import { dividendSchedule } from '../market/dividend-table';
import { expiryAfter, yearsToExpiry } from '../market/expiry-dates';
import { isoDate, parseIso } from '../market/days';
import type { Market } from '../market/surface';
import { evenGrid } from '../math/interpolate';
import { type VolPricer, volsAtForward } from '../surface/vol-surface';
import type { Cell } from '../text-table';
import { thin } from './thin';
import { isQuoted, onlyQuoted, type QuotedRange, quotedRangeAt } from '../surface/quoted';

export interface VolGrids {
  /** Each is a header and then its rows. */
  readonly strikeByDate: readonly (readonly Cell[])[];
  readonly deltaByTenor: readonly (readonly Cell[])[];
}

/** Between columns, and again between rows. */
const TOLERANCE = 2e-4;
/** Between dates the tolerance holds within this many at-the-money deviations of the forward. */
const TRADED_DEVIATIONS = 4;
/** The strikes reach at least this many deviations of the last expiry, however few were quoted. */
const LEAST_DEVIATIONS = 1;
/** Every day is a candidate for so long, since a weekend moves a vol. Later it is every week. */
const DAILY_UNTIL = 730;
/** Candidate strikes are round numbers, about this many at-the-money deviations of the first expiry apart. */
const STRIKE_STEP = 0.02;
/** Put deltas in thousandths, from the 1-delta put to the 1-delta call. */
const DELTAS = range(10, 991, 2.5);
const USUAL_DELTAS = [50, 100, 250, 500, 750, 900, 950];
const DELTA_STRIKES = evenGrid(-3.4, 2.6, 401).map(Math.sinh);

const TENOR_NAMES = new Map(Object.entries(TENOR_DAYS).map(([name, days]) => [days, name]));

function daysUntil(T: number): number[] {
  const last = Math.ceil(365 * T);
  return [...range(1, Math.min(last, DAILY_UNTIL)), ...range(DAILY_UNTIL, last, 7), last];
}

function thinColumns(
  xs: readonly number[],
  rows: readonly ArrayLike<number>[],
  required: (column: number) => boolean,
): number[] {
  return thin(xs, required, TOLERANCE, (column, from, to, share) => {
    let worst = 0;
    for (const row of rows)
      worst = Math.max(worst, Math.abs(row[from] + share * (row[to] - row[from]) - row[column]) || 0);
    return worst;
  });
}

/** `matters` says where the tolerance must hold. */
function thinRows(
  times: readonly number[],
  rows: readonly ArrayLike<number>[],
  required: (row: number) => boolean,
  matters: (row: number, column: number) => boolean = () => true,
): number[] {
  return thin(times, required, TOLERANCE, (row, from, to, share) => {
    let worst = 0;
    for (let i = 0; i < rows[row].length; i++) {
      const error = Math.abs(rows[from][i] + share * (rows[to][i] - rows[from][i]) - rows[row][i]);
      if (error > worst && matters(row, i)) worst = error;
    }
    return worst;
  });
}

const ROW_HEADINGS = ['source', 'underlying', 'quote_time', 'expiry', 'T', 'forward', 'discount'];

/** Grids of European options have neither column. */
const rowHeadings = ({ exercise }: Market): string[] =>
  exercise === 'american' ? [...ROW_HEADINGS, 'exercise', 'dividend_schedule'] : ROW_HEADINGS;

function rowStart(market: Market, source: string, T: number): Cell[] {
  const { forward, discount } = carryAt(market, T);
  const hasRates = market.slices.some((slice) => slice.discount !== undefined);
  return [
    source,
    market.underlying,
    market.quoteTime,
    expiryAfter(market, T),
    T,
    forward,
    hasRates ? discount : undefined,
    ...(market.exercise === 'american' ? [market.exercise, dividendSchedule(market)] : []),
  ];
}

/** The listed expiries, and the time at which an option would expire on each other day. */
function candidateDates(market: Market): number[] {
  const listed = market.slices.map(({ T }) => T);
  const start = expiryAfter(market, 0)?.slice(0, 10);
  const others = daysUntil(listed.at(-1)!).map((days) =>
    start ? yearsToExpiry(market, isoDate(parseIso(start).day + days))! : days / 365,
  );
  return [...new Set([...listed, ...others.filter((T) => T > 0 && T < listed.at(-1)!)])].sort((a, b) => a - b);
}

/** Round strikes, which lie closest together where the first expiry's smile bends. */
function candidateStrikes({ slices }: Market, [nearest, farthest]: readonly number[]): number[] {
  const [{ forward }, last] = [slices[0], slices.at(-1)!];
  const reach = [-1, 1].map((side) => last.forward * Math.exp(side * LEAST_DEVIATIONS * farthest));
  const [low, high] = extent([...slices.flatMap(({ strikes }) => [strikes[0], strikes.at(-1)!]), ...reach]) as number[];
  const strikes = new Set([low, high].map((strike) => +strike.toPrecision(6)));
  for (let strike = low; strike < high;) {
    const gap = strike * Math.min(0.002, STRIKE_STEP * Math.hypot(nearest, Math.log(strike / forward) / 4));
    const step = tickStep(0, gap, 1);
    for (const tick of ticks(strike, strike + 20 * step, 20)) if (tick > low && tick < high) strikes.add(tick);
    strike += 20 * step;
  }
  return [...strikes].sort((a, b) => a - b);
}

/** Where the grids have vols: at every strike and term, or where they rest on quotes. */
type Reach = (T: number) => QuotedRange | undefined;

async function strikeByDate(market: Market, price: VolPricer, source: string, reach: Reach): Promise<Cell[][]> {
  const times = candidateDates(market).filter(reach);
  const forwards = times.map((T) => carryAt(market, T).forward);
  const volsAt = (rows: readonly number[], strikes: readonly number[]): Promise<Float64Array[]> =>
    price(
      rows.map((row) => ({
        T: times[row],
        logMoneyness: Float64Array.from(strikes, (K) => Math.log(K / forwards[row])),
      })),
    );
  const atTheMoney = await volsAtForward(price, times);
  const deviations = times.map((T, row) => (atTheMoney[row] || 1) * Math.sqrt(T));
  const listed = new Set(market.slices.map(({ T }) => times.indexOf(T)).filter((row) => row >= 0));

  const fine = candidateStrikes(market, [deviations[0], deviations.at(-1)!]);
  // Each listed expiry keeps the outermost strikes at which it has a vol.
  const ends = new Set(
    [...listed].flatMap((row) => {
      const hasVol = fine.map((strike) => isQuoted(reach(times[row]), Math.log(strike / forwards[row])));
      return [hasVol.indexOf(true), hasVol.lastIndexOf(true)];
    }),
  );
  const columns = thinColumns(fine, await volsAt([0, ...listed], fine), (column) => ends.has(column));
  const strikes = columns.map((column) => fine[column]);
  const vols = await volsAt([...times.keys()], strikes);
  const isTraded = (row: number, column: number): boolean =>
    Math.abs(Math.log(strikes[column] / forwards[row])) <= TRADED_DEVIATIONS * deviations[row];
  const rows = thinRows(times, vols, (row) => listed.has(row), isTraded);
  const cellsOf = (row: number): Float64Array =>
    onlyQuoted(
      reach(times[row]),
      strikes.map((strike) => Math.log(strike / forwards[row])),
      vols[row],
    );
  return [
    [...rowHeadings(market), ...strikes],
    ...rows.map((row) => [...rowStart(market, source, times[row]), ...cellsOf(row)]),
  ];
}

const deltaName = (delta: number): string => (delta <= 500 ? `${delta / 10}P` : `${(1000 - delta) / 10}C`);

async function deltaByTenor(
  market: Market,
  price: VolPricer,
  source: string,
  { reach, usualDeltas }: { reach: Reach; usualDeltas: boolean },
): Promise<Cell[][]> {
  const last = market.slices.at(-1)!.T;
  const days = [...new Set([...daysUntil(last), ...[...TENOR_NAMES.keys()].filter((day) => day <= 365 * last)])].filter(
    (day) => reach(day / 365),
  );
  const times = days.sort((a, b) => a - b).map((day) => day / 365);
  const smiles = await volsByDelta(
    price,
    times,
    DELTAS.map((delta) => delta / 1000),
    DELTA_STRIKES,
  );
  const vols = smiles.map((smile) => smile.vols);
  const isUsual = (column: number): boolean => USUAL_DELTAS.includes(DELTAS[column]);
  const columns = usualDeltas ? [...DELTAS.keys()].filter(isUsual) : thinColumns(DELTAS, vols, isUsual);
  const cells = smiles.map(({ atm, vols, logMoneyness }, row) =>
    onlyQuoted(reach(times[row]), [0, ...logMoneyness], [atm, ...vols]),
  );
  const rows = thinRows(times, vols, (row) => TENOR_NAMES.has(days[row]));
  return [
    ['tenor', ...rowHeadings(market), 'ATM', ...columns.map((column) => deltaName(DELTAS[column]))],
    ...rows.map((row) => [
      TENOR_NAMES.get(days[row]) ?? `${days[row]}D`,
      ...rowStart(market, source, times[row]),
      cells[row][0],
      ...columns.map((column) => cells[row][1 + column]),
    ]),
  ];
}

export interface GridOptions {
  /** Where the vols rest on quotes. Cells beyond that are NaN. Without it, every vol that `price` gives is written. */
  readonly quoted?: readonly QuotedRange[];
  /** Gives the table by delta the same columns for every surface: 5, 10, 25 and 50 delta. */
  readonly usualDeltas?: boolean;
}

/** `price` takes calendar years, and `source` names it in each row. A cell is NaN where it has no vol. */
export async function volGrids(
  market: Market,
  price: VolPricer,
  source: string,
  { quoted, usualDeltas = false }: GridOptions = {},
): Promise<VolGrids> {
  const reach: Reach = (T) => (quoted ? quotedRangeAt(quoted, T) : { T, low: -Infinity, high: Infinity });
  return {
    strikeByDate: await strikeByDate(market, price, source, reach),
    deltaByTenor: await deltaByTenor(market, price, source, { reach, usualDeltas }),
  };
}

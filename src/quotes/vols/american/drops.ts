/** Decides which of the forwards' drops are cash dividends, and which are only the borrow cost and noise. */
import { least, range } from 'd3-array';
import { type Belief, surpriseAt } from './belief';
import { BORROW_DOUBT, DROP_DOUBT, dropPlace, PLACE } from './unknowns';

/** What is believed of the borrow cost, as yearly rates. */
export interface Borrowing {
  readonly usual: number;
  readonly doubt: number;
  /** How far the cost in one gap between expiries may lie from the usual one. */
  readonly scatter: number;
}

/** The time from one expiry to the next, or from now to the first. */
export interface Gap {
  readonly start: number;
  readonly end: number;
  /** Whether a dividend is to be sought in it. */
  readonly mayPay: boolean;
}

export const QUARTER = 91 / 365;
/** A drop is a dividend when it is this many standard errors, and this share of the price. */
const CLEAR = 3.3;
const SMALLEST = 5e-4;
/** A drop of fewer standard errors is dismissed at once, unless its gap is so long that a regular dividend may hide. */
const DOUBTFUL = 1.2;
const LONG_GAP = 60 / 365;
/** A quarterly dividend is about this share of the price, and differs from the last by about this share of that. */
export const USUAL_SIZE = 0.005;
const CHANGE = 0.15;
/** As logarithms of odds: for a regular dividend that is due, and against a quarterly series that starts in a given week. */
const DUE = 1;
const SERIES = 2.5;

/** One reading of the drops, which is made by deciding each gap in turn. */
export class Drops {
  readonly belief: Belief;
  /** The number of dividends in each gap. */
  readonly counts: number[];

  constructor(
    free: Belief,
    readonly gaps: readonly Gap[],
    private readonly borrowing: Borrowing,
  ) {
    this.belief = free.copy();
    this.counts = gaps.map(() => 0);
    this.narrow(PLACE.borrow, BORROW_DOUBT, borrowing.usual, borrowing.doubt);
  }

  size(gap: number): number {
    return this.belief.means[dropPlace(gap)];
  }

  /** The doubt in a drop, together with that in what is expected of it. */
  doubt(gap: number, inExpected = this.noise(gap)): number {
    return Math.hypot(this.belief.doubt(dropPlace(gap)), inExpected);
  }

  /** A drop in standard errors. */
  score(gap: number): number {
    return this.size(gap) / this.doubt(gap);
  }

  dismiss(gap: number): void {
    this.expect(gap, 0, this.noise(gap));
  }

  expect(gap: number, size: number, doubt: number): void {
    this.narrow(dropPlace(gap), DROP_DOUBT, size, doubt);
  }

  /** The borrow cost scatters more over days than over months. */
  noise(gap: number): number {
    const length = lengthOf(this.gaps[gap]);
    return this.borrowing.scatter * Math.sqrt(length * Math.max(length, 0.1));
  }

  /** Replaces an unknown's wide prior. The surprise then is that of the quotes under the narrow one. */
  private narrow(place: number, wide: number, mean: number, doubt: number): void {
    this.belief.observe([[place, 1]], mean, doubt);
    this.belief.surprise -= surpriseAt(mean, Math.hypot(wide, doubt));
  }
}

const lengthOf = ({ start, end }: Gap): number => end - start;

/** Returns the gaps that are left. Each drop that is dismissed sharpens its neighbours, so the weakest goes first. */
function dismissWeak(drops: Drops, isWeak: (gap: number) => boolean): number[] {
  const open = new Set(drops.gaps.keys());
  for (;;) {
    const weak = [...open].filter((gap) => !drops.gaps[gap].mayPay || isWeak(gap));
    const weakest = least(weak, (gap) => drops.score(gap));
    if (weakest === undefined) return [...open];
    drops.dismiss(weakest);
    open.delete(weakest);
  }
}

/**
 * Every drop that might be a dividend. Seen from a guess without it, a dividend just before an expiry shows only in
 * part, since that expiry's calls escape it by exercise. So a first reading must be generous.
 */
export function possibleDrops(free: Belief, gaps: readonly Gap[], borrowing: Borrowing): Drops {
  const drops = new Drops(free, gaps, borrowing);
  const isWeak = (gap: number) => drops.score(gap) < DOUBTFUL || drops.size(gap) < SMALLEST;
  const paying = dismissWeak(drops, isWeak);
  for (const gap of paying) {
    const quarters = gap === paying[0] ? 1 : Math.round(lengthOf(gaps[gap]) / QUARTER);
    drops.counts[gap] = Math.max(1, quarters);
  }
  return drops;
}

/** The drops that are clear by themselves, and after the first of them those that continue its series. */
function clearDrops(drops: Drops): Drops {
  const { gaps, counts } = drops;
  let last: { readonly size: number; readonly earliest: number } | undefined;
  let period = QUARTER;
  for (const gap of dismissWeak(
    drops,
    (each) => drops.score(each) < (lengthOf(gaps[each]) < LONG_GAP ? DOUBTFUL : 0),
  )) {
    const { start, end } = gaps[gap];
    const size = drops.size(gap);
    const most = Math.ceil((end - start) / period - 0.1);
    const count = last ? Math.max(1, Math.min(Math.round(size / last.size), most)) : 1;
    const expected = count * (last?.size ?? NaN);
    const doubt = drops.doubt(gap, CHANGE * expected);
    const isClear = drops.score(gap) > CLEAR && size > SMALLEST;
    const isDue = last !== undefined && end - last.earliest > 0.9 * count * period;
    if (!isClear && !(isDue && surpriseAt(size - expected, doubt) - DUE < surpriseAt(size, drops.doubt(gap)))) {
      drops.dismiss(gap);
      continue;
    }
    const isRegular = Math.abs(size - expected) < 3 * doubt;
    if (isRegular) drops.expect(gap, expected, CHANGE * expected);
    if (isRegular && end - last!.earliest < 0.8 * QUARTER) period = QUARTER / 3;
    counts[gap] = isRegular ? count : 1;
    last = { size: drops.size(gap) / counts[gap], earliest: start + (counts[gap] - 1) * period };
  }
  return drops;
}

/** A dividend every quarter from the time `first`. Together they may be clear where wide spreads hide each one. */
function quarterlyDrops(drops: Drops, first: number): Drops {
  const paidBy = (T: number) => Math.max(0, Math.floor((T - first) / QUARTER) + 1);
  const paying = [];
  for (const [gap, { start, end, mayPay }] of drops.gaps.entries()) {
    drops.counts[gap] = mayPay ? paidBy(end) - paidBy(start) : 0;
    if (drops.counts[gap] > 0) paying.push(gap);
    else drops.dismiss(gap);
  }
  let size = USUAL_SIZE;
  for (const gap of paying) {
    const count = drops.counts[gap];
    drops.expect(gap, count * size, count * (gap === paying[0] ? USUAL_SIZE : CHANGE * Math.abs(size) + SMALLEST / 10));
    size = drops.size(gap) / count;
  }
  const isSeries = paying.length > 0 && paying.every((gap) => drops.size(gap) > SMALLEST);
  drops.belief.surprise += isSeries ? SERIES : Infinity;
  return drops;
}

/** The reading under which the quotes are least surprising, with any of these beliefs about the borrow cost. */
export function likeliestDrops(free: Belief, gaps: readonly Gap[], borrowings: readonly Borrowing[]): Drops {
  const weeks = gaps.some(({ mayPay }) => mayPay) ? range(0.5, 13) : [];
  const readings = borrowings.flatMap((borrowing) => [
    clearDrops(new Drops(free, gaps, borrowing)),
    ...weeks.map((week) => quarterlyDrops(new Drops(free, gaps, borrowing), (week * QUARTER) / 13)),
  ]);
  return least(readings, ({ belief }) => belief.surprise)!;
}

/** Runs a book through a timeline, hedged at each snapshot by each of several rules. */
import { sum } from 'd3-array';
import { explainEntries } from '../book/explain';
import { factsOfEntries } from '../book/facts';
import { checkBookSize, type Position } from '../book/position';
import { carryOf, responseOf } from '../book/pricing';
import type { Risk } from '../book/risks/risk';
import { unitRisks } from '../book/risks/unit-risks';
import { assembleBook, type BookRow, type BookValue, inPlace } from '../book/rows';
import { booked } from '../book/trades/booking';
import { type Entry, familyOf } from '../book/trades/holdings';
import { failureOf } from '../dynamics/history';
import { spotMove, yearsBetween } from '../dynamics/moves';
import type { RealisedRatio } from '../dynamics/ratios';
import type { LearnedRule } from '../dynamics/rule';
import type { PathOptions } from '../paths/simulate';
import type { Networks } from '../timeline/fit';
import type { Failure } from '../timeline/read';
import { dayOf, quotesInUse, type Snapshot } from '../timeline/snapshot';
import type { Timeline } from '../timeline/timeline';
import { Entries, isLiveOption } from './entries';
import { type ByHedge, followingHedges, type HedgeName, hedgeNamed } from './hedges';
import { listedParts, type Parts } from './listed-parts';
import { type PricedSnapshot, type PricingOptions, Pricings, type TestedSnapshot } from './pricings';
import { roller } from './roll';
import { type Roll, USUAL_COST } from './terms';

export interface BacktestOptions extends PricingOptions, Pick<PathOptions, 'paths' | 'seed' | 'signal'> {
  /** What a trade in the underlying costs, as a share of its worth. The default is 0.0001. */
  readonly cost?: number;
  /** Also hedges by the model's own delta, which takes a fit for every snapshot. */
  readonly compareModel?: boolean;
  /** Values and hedges the book only at each day’s last snapshot. The rule still learns from all. */
  readonly daily?: boolean;
}

/** The book's profit since the snapshot before, unhedged. The parts but `interest` are those of `explainProfit`. */
export interface DayParts extends Readonly<Parts> {
  /** What it cost to fund the book's value. */
  readonly interest: number;
}

export interface HedgedDay {
  /** The book's delta by this rule. So many units of the underlying are held short until the next snapshot. */
  readonly delta: number;
  /** What the hedge gained since the snapshot before. */
  readonly gain: number;
  /** Of this snapshot's trades: in the hedge, and in any rolled options. */
  readonly cost: number;
  /** The book's profit and the hedge's gain, less the cost. */
  readonly profit: number;
}

export interface BacktestDay {
  readonly date: string;
  readonly quoteTime?: string;
  readonly spot: number;
  /** In step with the positions, and null before a position's trade and after its end. */
  readonly rows: readonly (BookRow | null)[];
  readonly total: Risk;
  /** What the moves up to this snapshot have shown. */
  readonly learned: LearnedRule;
  readonly ratios: readonly RealisedRatio[];
  /** Absent where nothing was held since the snapshot before. */
  readonly parts?: DayParts;
  /** The rows, from 1, whose profit is not known and is missing from those, as where the level at an expiry is. */
  readonly leftOut?: readonly number[];
  readonly hedges: ByHedge<HedgedDay>;
}

interface Valued extends PricedSnapshot {
  readonly held: Entries;
  readonly entries: readonly Entry[];
  readonly book: BookValue;
  readonly deltas: ByHedge<number>;
}

async function profitSince(
  before: Valued,
  now: Valued,
  options: BacktestOptions,
): Promise<Pick<BacktestDay, 'parts' | 'leftOut'>> {
  const isSameBook = now.held === before.held;
  const listed: number[] = [];
  const others: Entry[] = [];
  before.entries.forEach((entry, i) => {
    if (before.book.rows[i].status !== 'live') return;
    if (isSameBook && isLiveOption(entry) && now.book.rows[i].status === 'live') listed.push(i);
    else others[i] = entry;
  });
  if (listed.length + others.length === 0) return {};

  const elapsed = yearsBetween(before.snapshot, now.snapshot);
  const parts = listedParts(before.pricing, before.book, now.book, listed, elapsed);
  let leftOut: readonly number[] = [];
  if (others.length > 0) {
    const { paths, seed, signal } = options;
    const { pricing } = now;
    const entries = isSameBook ? now.entries : before.held.on(pricing.market, pricing.levels);
    const explained = await explainEntries(pricing, before.pricing, others, entries, { paths, seed, signal });
    for (const part of Object.keys(parts) as (keyof Parts)[]) parts[part] += explained[part];
    leftOut = explained.leftOut.filter((row) => others[row - 1]);
  }
  const interest = before.book.total.value * (1 - 1 / carryOf(before.pricing.market).carry(elapsed).discount);
  return { parts: { ...parts, interest, total: parts.total + interest }, ...(leftOut.length > 0 && { leftOut }) };
}

/** A roll pays the whole of the quoted spread when it buys, for both its trades. */
const spreadsOf = ({ rows }: BookValue): number =>
  sum(rows, ({ size = 0, quote }) => (quote ? Math.abs(size) * (quote.ask - quote.bid) : 0));

function hedgesAfter(
  before: Valued | undefined,
  now: Valued,
  bookProfit: number,
  spreads: number,
  rate: number,
): ByHedge<HedgedDay> {
  // The hedge is a one-month future, so its gain is net of interest and dividends.
  const futureGain = before ? before.book.spot * Math.expm1(spotMove(before.snapshot, now.snapshot)) : 0;
  const hedges: ByHedge<HedgedDay> = {};
  for (const [name, delta] of Object.entries(now.deltas) as [HedgeName, number][]) {
    const held = before?.deltas[name] ?? 0;
    const gain = 0 - held * futureGain;
    const cost = spreads + rate * Math.abs(delta - held) * now.book.spot;
    hedges[name] = { delta, gain, cost, profit: bookProfit + gain - cost };
  }
  return hedges;
}

/** `valueBook`, with a look between its steps at whether the model must be fitted. */
async function valued(
  pricings: Pricings,
  marked: PricedSnapshot,
  held: Entries,
  options: BacktestOptions,
): Promise<Valued> {
  const { dynamics = 'learned', compareModel, paths, seed, signal } = options;
  const { snapshot, learned } = marked;
  const following = followingHedges(learned, dynamics, compareModel);
  const entries = held.on(snapshot.market, marked.pricing.levels);
  const facts = factsOfEntries(entries, { ...marked.pricing, inUse: quotesInUse(snapshot), vix: snapshot.vix?.market });
  const needsModel =
    following.some(([name]) => name === 'model') ||
    facts.live.some((holding) => ['exotic', 'vix'].includes(familyOf(holding)));
  const priced = needsModel && facts.live.length > 0 ? await pricings.withModel(marked) : marked;
  // The chosen rule's delta is the book's own minimum-variance delta.
  const further = following.filter(([name]) => name !== hedgeNamed(dynamics));
  const responses = further.map(([, rule]) => responseOf({ ...priced.pricing, dynamics: rule }));
  const units = facts.live.map(({ unit }) => unit);
  const risks = await unitRisks(priced.pricing, units, { responses, paths, seed, signal });
  const book = assembleBook(facts, inPlace(facts.live, risks));
  const deltas: ByHedge<number> = { none: 0, stickyStrike: book.total.stickyStrikeDelta || 0 };
  for (const hedge of following) {
    const place = further.indexOf(hedge);
    deltas[hedge[0]] = (place < 0 ? book.total.minimumVarianceDelta : book.deltas[place]) || 0;
  }
  return { ...priced, held, entries, book, deltas };
}

const shownRow = (row: BookRow, date: string): BookRow | null =>
  row.fault || row.status === 'live' || row.ended === date ? row : null;

/** Returns a function that gives what is held from each snapshot to the next, as the same list until that changes. */
function holder(held: readonly Position[] | Roll): (snapshot: Snapshot) => readonly Position[] {
  if ('roll' in held) return roller(held);
  let positions: readonly Position[] | undefined;
  // The tenors and percentages of a position with no trade date count from the first snapshot.
  return ({ market }) => (positions ??= held.map((position) => booked(position, market)));
}

/**
 * Gives each snapshot's day as soon as it is done. Nothing in a day rests on a later snapshot. One that cannot be used
 * gives the reason, and the hedges are held across it.
 */
export async function* backtestDays(
  networks: Networks,
  timeline: Timeline<TestedSnapshot>,
  held: readonly Position[] | Roll,
  options: BacktestOptions = {},
): AsyncGenerator<BacktestDay | Failure> {
  const { cost = USUAL_COST, daily, signal } = options;
  if (!('roll' in held)) checkBookSize(held.length);
  const pricings = new Pricings(networks, timeline, options);
  const positionsAt = holder(held);
  let before: Valued | undefined;
  for (const [index, snapshot] of timeline.entries()) {
    signal?.throwIfAborted();
    const date = dayOf(snapshot);
    let now: Valued;
    try {
      const marked = await pricings.at(index);
      if (daily && timeline[index + 1] && dayOf(timeline[index + 1]) === date) continue;
      const positions = positionsAt(snapshot);
      const entries = positions === before?.held.positions ? before.held : new Entries(positions, snapshot.market);
      now = await valued(pricings, marked, entries, options);
    } catch (error) {
      yield failureOf(snapshot, error);
      continue;
    }
    const profit = before ? await profitSince(before, now, options) : {};
    const spreads = 'roll' in held && now.held !== before?.held ? spreadsOf(now.book) : 0;
    yield {
      date: date!,
      quoteTime: snapshot.market.quoteTime,
      spot: now.book.spot,
      rows: now.book.rows.map((row) => shownRow(row, date!)),
      total: now.book.total,
      learned: now.learned,
      ratios: now.ratios,
      ...profit,
      hedges: hedgesAfter(before, now, profit.parts?.total ?? 0, spreads, cost),
    };
    before = now;
  }
}

/** Earnings and other events: variance that the quotes put between two expiries, beyond what the days around them carry. */
import { bisectLeft, median, range, sort } from 'd3-array';
import { InputError, orInputError } from '../errors';
import { medianOfThree } from '../math/statistics';
import { type Clock, type ClockChoice, clockTime, DAY_WEIGHTS, DEFAULT_CLOCK } from './clock';
import { DAY_MS, isoDate, parseIso } from './days';
import { exchangeOf } from './exchanges';
import { closeOn, isShut, YEAR_MS } from './instants';
import { atmVol, type Market, type Slice } from './surface';

export interface MarketEvent {
  /** The times between which it lies, on the quotes' own clock: two expiries, or the ends of its day if that was given. */
  readonly from: number;
  readonly to: number;
  /** The ISO dates of the first and the last trading day on which the spot may move, where the quotes have dates. */
  readonly days?: readonly [first: string, last: string];
  /** The day, if it was given or there is only one. */
  readonly date?: string;
  /** The standard deviation of the event's own move in ln S. */
  readonly move: number;
  /** The first expiry after it, with its vol at the money and that vol without the event. */
  readonly T: number;
  readonly expiry?: string;
  readonly vol: number;
  readonly volWithout: number;
  /** The event's day carries this many times an ordinary day's variance. */
  readonly weight: number;
}

/** An event adds at least this many ordinary days' variance, and this share of its stretch's. */
const LEAST = { days: 1.25, share: 0.4 };
/** A falling curve lifts the first stretch too, so that needs this many times as much. */
const FIRST_STRETCH = 2;
/** A longer stretch, in years, may hold several events, which its variance cannot tell apart. */
const LONGEST = 0.13;
/** Expiries beyond so many years are passed over. */
const FURTHEST = 3;
/** The trading years of an ordinary day. */
const DAY = 7 / (5 + 2 * DEFAULT_CLOCK.weekendWeight) / 365;

const HOUR = 1 / (365 * 24);

/** The time from one expiry to the next. */
interface Stretch {
  readonly before?: Slice;
  readonly after: Slice;
  /** In trading years. */
  readonly length: number;
  /** The rise in total variance at the money, and how far the spreads leave it open. */
  readonly rise: number;
  readonly doubt: number;
}

/** A vol further than this share from the median of the quotes around it is taken for a mistake. */
const OUTLIER = 0.1;

/** The vol at the forward, or null where one side has no quote. One outlying quote cannot move it far. */
function soundAtmVol(slice: Slice): number | null {
  const vol = atmVol(slice);
  const above = bisectLeft(slice.strikes, slice.forward);
  const [lower, upper] = [above - 1, above].map((i) => medianOfThree(slice.mid, i));
  return vol && (Math.abs((2 * vol) / (lower + upper) - 1) > OUTLIER ? (lower + upper) / 2 : vol);
}

function stretchesOf(market: Market, yearsTo: (slice?: Slice) => number, timeOf: (T: number) => number): Stretch[] {
  const stretches: Stretch[] = [];
  let last = { slice: undefined as Slice | undefined, time: 0, total: 0, doubt: 0 };
  for (const slice of market.slices.filter((each) => yearsTo(each) <= FURTHEST)) {
    const [vol, time] = [soundAtmVol(slice), timeOf(yearsTo(slice))];
    if (!vol || time - last.time < DAY / 2) continue;
    const at = bisectLeft(slice.strikes, slice.forward);
    const next = {
      slice,
      time,
      total: vol * vol * slice.T,
      doubt: (vol * (slice.ask[at] - slice.bid[at]) * slice.T) / 2,
    };
    const [length, rise] = [time - last.time, next.total - last.total];
    stretches.push({ before: last.slice, after: slice, length, rise, doubt: Math.hypot(last.doubt, next.doubt) });
    last = next;
  }
  return stretches;
}

/**
 * The events that the quotes show, and one for each of `dates` that lies within the expiries. A date is the ISO day on
 * which the spot moves: for news after the close, the next trading day. Without a model, it works on any clock.
 */
export function findEvents(market: Market, dates: readonly string[] = []): MarketEvent[] {
  const stamps = [market.quoteTime, ...market.slices.map(({ expiry }) => expiry)];
  const isDated = stamps.every((stamp) => stamp && !(orInputError(() => parseIso(stamp)) instanceof InputError));
  const start = isDated ? Date.parse(market.quoteTime!) : NaN;
  const yearsTo = (slice?: Slice): number =>
    !slice ? 0 : start ? (Date.parse(slice.expiry!) - start) / YEAR_MS : slice.T;
  const exchange = exchangeOf(market.underlying);
  const closeOf = (day: number): number => (closeOn(day, exchange) - start) / YEAR_MS;
  const stretches = stretchesOf(market, yearsTo, clockTime(market, { ...DEFAULT_CLOCK, trading: isDated }));

  return stretches.flatMap(({ before, after, length, rise, doubt }, i) => {
    const [from, to] = [yearsTo(before), yearsTo(after)];
    const rates = [i - 2, i - 1, i + 1, i + 2].flatMap((j) =>
      stretches[j] ? stretches[j].rise / stretches[j].length : [],
    );
    const usual = median(rates) ?? NaN;
    const extra = Math.max(0, rise - usual * length);
    const least = Math.max(LEAST.days * DAY * usual, LEAST.share * usual * length) * (i === 0 ? FIRST_STRETCH : 1);
    const shows = rates.length >= 2 && to - from <= LONGEST && extra > least + doubt;
    if (!(usual > 0 && (shows || dates.length > 0))) return [];
    // A stretch holds the days whose close it reaches. Within an hour counts, since some series expire a little before.
    const days = (
      start && to - from < 1
        ? range(Math.floor((start + from * YEAR_MS) / DAY_MS) - 1, (start + to * YEAR_MS) / DAY_MS + 1)
        : []
    )
      .filter((day) => !isShut(day, exchange) && closeOf(day) > from + HOUR && closeOf(day) <= to + HOUR)
      .map(isoDate);
    const given = dates.find((date) => days.includes(date));
    if (!shows && !given) return [];

    const date = given ?? (days.length === 1 ? days[0] : undefined);
    const [early, late] = [before?.T ?? 0, after.T];
    // On a trading clock, the clock itself gives a dated event its variance.
    const day = given && Math.abs(late - to) < HOUR ? parseIso(given).day : undefined;
    const within = (time: number): number => (time < early + HOUR ? early : time > late - HOUR ? late : time);
    const vol = soundAtmVol(after)!;
    return {
      from: day ? within(closeOf(day - 1)) : early,
      to: day ? within(closeOf(day)) : late,
      ...(days.length > 0 && { days: [days[0], days.at(-1)!] as const }),
      ...(date && { date }),
      move: Math.sqrt(extra),
      T: after.T,
      ...(after.expiry && { expiry: after.expiry }),
      vol,
      volWithout: Math.sqrt(vol * vol - extra / after.T),
      weight: Math.min(DAY_WEIGHTS.max, 1 + extra / (usual * DAY)),
    };
  });
}

/** The choice with an event on this date, which takes the place of any between the same two expiries. */
export function withEventOn(market: Market, choice: ClockChoice, date: string): ClockChoice {
  const event = findEvents(market, [date]).find((found) => found.date === date);
  if (!event?.days) {
    throw new InputError(
      'bad-date',
      `The quotes cannot size an event on ${date}. It must be a trading day up to the last expiry, and the quotes need dates.`,
    );
  }
  const [first, last] = event.days;
  const others = choice.events.filter((other) => other.date < first || other.date > last);
  return { ...choice, events: sort([...others, { date }], (each) => each.date) };
}

/** These quotes size the events that have no weight. One that they cannot show, such as a past one, is left out. */
export function sizedClock(market: Market, choice: ClockChoice): Clock {
  const dates = choice.events.flatMap(({ date, weight }) => (weight === undefined ? date : []));
  const found = dates.length > 0 ? findEvents(market, dates) : [];
  const events = choice.events.flatMap(({ date, weight }) => {
    const size = weight ?? found.find((event) => event.date === date)?.weight.toPrecision(3);
    return size === undefined ? [] : { date, weight: Number(size) };
  });
  return { ...choice, events };
}

const eventsOf = ({ events }: Pick<Clock, 'events'>): Clock['events'] => events.filter(({ weight }) => weight >= 1);

/** The days of a clock's events, as `findEvents` and a fit take them. */
export const eventDates = (clock: Pick<Clock, 'events'>): string[] => eventsOf(clock).map(({ date }) => date);

/** The clock that marks follow between expiries. Events count in calendar time too. */
export const marksClock = (clock: Clock): Clock =>
  clock.trading ? clock : { ...DEFAULT_CLOCK, events: eventsOf(clock) };

/** Why an event on this ISO date would count for nothing, if that is so. `today` is the date of the quotes. */
export function faultInEventDate({ underlying }: Market, date: string, today = ''): string | undefined {
  if (date < today) return `${date} is before these quotes.`;
  const isClosed = isShut(parseIso(date).day, exchangeOf(underlying));
  return isClosed ? `The exchange is shut on ${date}. Give the next trading day.` : undefined;
}

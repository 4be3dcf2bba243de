/** Each snapshot of a timeline in turn, made ready to value a book with, from itself and earlier snapshots alone. */
import type { Pricing } from '../book/pricing';
import { calibrate } from '../calibration/calibrate';
import { initialParams } from '../calibration/search/starts';
import { withMarks } from '../dynamics/history';
import { Learner } from '../dynamics/learn';
import { moveBetween } from '../dynamics/moves';
import { RatioMeter, ratioTargets, type RealisedRatio } from '../dynamics/ratios';
import { chosenRule, type LearnedRule, type RuleChoice } from '../dynamics/rule';
import { InputError } from '../errors';
import { type Clock, clockRecord, DEFAULT_CLOCK } from '../market/clock';
import { type DailyLevel, mergeLevels } from '../market/levels';
import { isVix, NEEDS_INDEX } from '../market/vix';
import { markEachExpiry } from '../marks/each-expiry';
import { marksOnClock, marksSurface } from '../marks/surface';
import { type Setting, settingOf } from '../models/setting';
import type { Networks, TimelineOptions } from '../timeline/fit';
import {
  clockOf,
  dayOf,
  fitOptionsFrom,
  instantOf,
  type MarkedSnapshot,
  quotesInFit,
  quotesInUse,
  type Snapshot,
} from '../timeline/snapshot';
import { seenLevels, type Timeline } from '../timeline/timeline';

/** A snapshot's marks and its fit are used where it has them, and are made where it has not. */
export type TestedSnapshot = Snapshot & { readonly fit?: Setting };

export interface PricingOptions extends Pick<Pricing, 'levels' | 'mixing'> {
  /** The rule behind each row's minimum-variance delta. The default is `learned`. */
  readonly dynamics?: RuleChoice;
  /** Holds each fit to the ratios that had been realised by then. */
  readonly holdRatio?: boolean;
  /** How the model is fitted, and the clock. */
  readonly fit?: Omit<TimelineOptions, 'anchored' | 'ratios'>;
}

export interface PricedSnapshot {
  readonly snapshot: MarkedSnapshot<TestedSnapshot>;
  readonly pricing: Pricing;
  readonly learned: LearnedRule;
  readonly ratios: readonly RealisedRatio[];
}

/** Whatever rested on a model that has not been fitted would have no value. */
const UNFITTED = { kind: 'flat', level: NaN } as const;

export class Pricings {
  private readonly learner = new Learner();
  private readonly meter = new RatioMeter();
  private last?: MarkedSnapshot;
  /** The levels of the days before the snapshot at `dayStart`. */
  private readonly seen: DailyLevel[] = [];
  private dayStart = 0;

  constructor(
    private readonly networks: Networks,
    private readonly timeline: Timeline<TestedSnapshot>,
    private readonly options: PricingOptions,
  ) {}

  private clockOf(snapshot: Snapshot): Clock {
    return clockOf(snapshot, { ...DEFAULT_CLOCK, ...this.options.fit?.clock });
  }

  /**
   * Call it with rising indices. The model is not fitted, which listed options do not need. It throws an InputError for
   * a snapshot that cannot be used, and the next can then still be asked for.
   */
  async at(index: number): Promise<PricedSnapshot> {
    const { dynamics = 'learned', mixing } = this.options;
    const given = this.timeline[index];
    const { market } = given;
    if (isVix(market)) throw new InputError('needs-index', NEEDS_INDEX);
    if (Number.isNaN(instantOf(given))) throw new InputError('bad-date', 'Its quotes have no date.');
    const snapshot = await withMarks(this.networks.shape, given, this.options.fit?.clock);
    const clock = this.clockOf(snapshot);
    const move = this.last && moveBetween(this.last, snapshot);
    this.last = snapshot;
    if (move) {
      this.learner.add(move);
      this.meter.add(move);
    }
    const learned = this.learner.ruleAt(instantOf(snapshot));
    const running = clockRecord(market, clock);
    const network = this.networks.model;
    const pricing: Pricing = {
      market,
      surface: marksSurface(marksOnClock(snapshot.marks, !!running)),
      clock: running,
      events: clock.events,
      levels: this.levelsAt(index),
      dynamics: chosenRule(dynamics, learned),
      network,
      setting: { model: network.model.id, params: initialParams(network.model), curve: UNFITTED },
      mixing,
    };
    return { snapshot, pricing, learned, ratios: this.meter.ratios() };
  }

  /** Each earlier day's level is found once, or a long history would take the square of its length. */
  private levelsAt(index: number): DailyLevel[] {
    const { timeline, seen, options } = this;
    const sinceStart = seenLevels(timeline.slice(this.dayStart, index + 1));
    const today = sinceStart.pop()!;
    seen.push(...sinceStart);
    while (dayOf(timeline[this.dayStart]) !== today.date) this.dayStart++;
    return options.levels?.length ? mergeLevels(seen, [today], options.levels) : [...seen, today];
  }

  /** The same with the model's fit and the VIX's marks. */
  async withModel(priced: PricedSnapshot): Promise<PricedSnapshot> {
    const vixQuotes = priced.snapshot.vix && quotesInUse(priced.snapshot.vix);
    const vix = vixQuotes && { market: vixQuotes, surface: marksSurface(markEachExpiry(vixQuotes)) };
    return { ...priced, pricing: { ...priced.pricing, vix, setting: settingOf(await this.fitOf(priced)) } };
  }

  private async fitOf({ snapshot, ratios }: PricedSnapshot): Promise<Setting> {
    const network = this.networks.model;
    const { holdRatio, fit: { limits = {}, ...options } = {} } = this.options;
    if (!holdRatio && snapshot.fit?.model === network.model.id) return snapshot.fit;
    const clock = this.clockOf(snapshot);
    return calibrate(network, quotesInFit(snapshot, limits, clock), {
      ...options,
      clock: undefined,
      ...fitOptionsFrom(snapshot, network.model, clock),
      ratios: holdRatio ? ratioTargets(ratios) : undefined,
    });
  }
}

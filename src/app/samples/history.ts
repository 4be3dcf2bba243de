/** Half a year of a made-up index. Its variance has a fast and a slow factor, and both rise when the spot falls. */
import { range } from 'd3-array';
import { isoDate, parseIso } from '../../market/days';
import { Random } from '../../math/random';
import type { Network } from '../../network/network';
import type { Snapshot } from '../../timeline/snapshot';
import { generateMarket, QUOTE_DATE } from './generate';
import { HISTORY_SAMPLE, SAMPLES } from './samples';

export const HISTORY_MODEL = SAMPLES.calm.model;

const WEEKS = 26;
const STRIKES = 21;
const SEED = 3;
const TRADING_DAY = 1 / 261;

/** Of the logs of the short and the long variance. They give a skew-stickiness ratio of about 1.7 at three months. */
const FACTORS = [
  { level: 0.024, reversion: 8, volOfVol: 4, correlation: -0.9 },
  { level: 0.04, reversion: 2, volOfVol: 0.45, correlation: -0.8 },
];

/** Fridays: the next two, and then every fourth, every thirteenth and every fifty-second, counted back from the last day. */
function listedDays(toLastDay: number): number[] {
  const isListed = (week: number, days: number): boolean =>
    days <= 14 || (week % 4 === 0 && days <= 120) || (week % 13 === 0 && days <= 460) || week % 52 === 0;
  return range(-WEEKS, 105).flatMap((week) => {
    const days = toLastDay + 7 * week;
    return days > 1 && isListed(week, days) ? days : [];
  });
}

export async function generateHistory(network: Network): Promise<Snapshot[]> {
  const random = new Random(SEED);
  const lastDay = parseIso(QUOTE_DATE).day;
  const weekdays = range(7 * WEEKS - 3, -1, -1).filter((daysBack) => daysBack % 7 < 5);
  const logs = FACTORS.map(() => 0);
  let { spot } = SAMPLES.calm;
  const snapshots: Snapshot[] = [];
  for (const daysBack of weekdays) {
    const [short, long] = FACTORS.map(({ level }, i) => level * Math.exp(logs[i]));
    const curve = { kind: 'parametric', beta0: long, beta1: short - long, beta2: 0, tau1: 0.25, tau2: 0.08 } as const;
    const sample = { ...SAMPLES.calm, ...HISTORY_SAMPLE, spot, curve };
    const grid = { days: listedDays(daysBack), strikes: STRIKES };
    const snapshot = await generateMarket(network, sample, grid, isoDate(lastDay - daysBack), random);
    snapshots.push({ ...snapshot, market: { ...snapshot.market, spot } });

    const shock = random.normal();
    spot = +(spot * Math.exp(Math.sqrt(short * TRADING_DAY) * shock)).toFixed(2);
    FACTORS.forEach(({ reversion, volOfVol, correlation }, i) => {
      const own = correlation * shock + Math.sqrt(1 - correlation ** 2) * random.normal();
      logs[i] += -reversion * logs[i] * TRADING_DAY + volOfVol * Math.sqrt(TRADING_DAY) * own;
    });
  }
  return snapshots;
}

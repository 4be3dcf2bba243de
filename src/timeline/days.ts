/** The days of a history. One that cannot be read or fitted keeps its place, with the reason. */
import { mainParametersOf, valueOf } from '../models/setting';
import { describeAnchoring } from '../calibration/report/anchoring';
import { flagMessages } from '../calibration/report/flag-messages';
import type { CalibrationOptions, Fit } from '../calibration/types';
import { InputError } from '../errors';
import type { OpenedQuotes } from '../quotes/read';
import { describeDropped } from '../quotes/reading';
import type { Market } from '../market/surface';
import type { DayMarks } from './mark-day';

export interface Day {
  readonly file: string;
  /** The ISO quote date, where the file gives one. */
  readonly date?: string;
  /** It has a surface or a problem. */
  readonly surface?: Market;
  /** What the reader assumed and dropped. */
  readonly notes: readonly string[];
  readonly problem?: string;
}

/** A day has its marks and its fit, or a problem. */
export interface DayOutcome extends Partial<DayMarks> {
  readonly fit?: Fit;
  readonly problem?: string;
}

export type FittedDay = Day & DayOutcome;

/** An InputError would lose its class between threads, so it travels as text. */
export function problemOf(error: unknown): { problem: string } {
  if (error instanceof InputError) return { problem: error.message };
  throw error;
}

/** Every day of a file, or only the one that `only` picks or names. A file that cannot be opened is one failed day. */
export async function readDays(file: string, open: () => Promise<OpenedQuotes>, only?: string): Promise<Day[]> {
  try {
    const { days, readDay } = await open();
    return (only || days.length === 0 ? [only] : days).map((date) => {
      try {
        const { day, surface, assumptions, dropped } = readDay(date);
        const summary = describeDropped(dropped);
        return { file, date: day, surface, notes: summary ? [...assumptions, `Dropped ${summary}.`] : assumptions };
      } catch (error) {
        return { file, date, notes: [], ...problemOf(error) };
      }
    });
  } catch (error) {
    return [{ file, notes: [], ...problemOf(error) }];
  }
}

/** By date. Days without one keep their order, after the rest. */
export function inOrder<T extends Day>(days: readonly T[]): T[] {
  const time = ({ date }: Day): number => (date ? Date.parse(date) : Infinity);
  return days.toSorted((a, b) => time(a) - time(b) || 0);
}

/** The fit that a day is anchored to: the latest before it of the same underlying. */
export function anchorFor(days: readonly FittedDay[], index: number): CalibrationOptions['anchor'] {
  const { underlying } = days[index].surface ?? {};
  const { fit } = days.findLast((day, i) => i < index && day.fit && day.surface?.underlying === underlying) ?? {};
  return fit && { params: fit.params, curve: fit.curve };
}

/** What anchoring did over the days, if any was anchored. */
export function anchoringOf(days: readonly FittedDay[]): string | undefined {
  const anchored = days.flatMap(({ fit }) => fit?.anchoring ?? []);
  return anchored.length > 0 ? describeAnchoring(anchored) : undefined;
}

const FIT_COLUMNS = ['fit_error', 'near_money', 'wings', 'inside', 'rmse', 'quotes'];
const MARK_FIGURES = { atm: 'atm', riskReversal25: 'rr25', butterfly25: 'bf25', swap: 'swap' } as const;
const MARK_COLUMNS = (['1W', '1M', '3M', '1Y'] as const).flatMap((tenor) =>
  Object.entries(MARK_FIGURES).map(([figure, name]) => ({
    title: `${name}_${tenor}`,
    tenor,
    figure: figure as keyof typeof MARK_FIGURES,
  })),
);

/** A header, and a row for each day. The curves of a per-expiry fit differ in length, so some cells may be empty. */
export function historyRows(days: readonly FittedDay[]): (string | number | undefined)[][] {
  const cells = days.map(({ fit }) => {
    const times = fit?.curve.kind === 'piecewise' ? fit.curve.times : [];
    return new Map([
      ...(fit ? mainParametersOf(fit).map(({ name }) => [name, valueOf(fit, name)] as const) : []),
      ...times.map((time, i) => [`time${i + 1}`, time] as const),
    ]);
  });
  const names = [...new Set(cells.flatMap((row) => [...row.keys()]))].sort(
    (a, b) => Number(a.startsWith('time')) - Number(b.startsWith('time')),
  );
  return [
    ['date', 'file', 'model', ...names, ...FIT_COLUMNS, ...MARK_COLUMNS.map(({ title }) => title), 'remarks'],
    ...days.map(({ date, file, fit, tenors, problem }, i) => [
      ...[date, file, fit?.model],
      ...names.map((name) => cells[i].get(name)),
      ...[fit?.misfit.error, fit?.misfit.nearMoney, fit?.misfit.wings, fit?.misfit.inside, fit?.rmse, fit?.quotes.used],
      ...MARK_COLUMNS.map(({ tenor, figure }) => tenors?.find((figures) => figures.tenor === tenor)?.[figure]),
      problem ?? (fit && flagMessages(fit).join(' ')),
    ]),
  ];
}

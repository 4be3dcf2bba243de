/** A timeline as a table: a row for each snapshot, with its fit and the marks' figures. */
import { TENOR_DAYS, type TenorFigures } from '../analytics/tenors';
import { describeAnchoring } from '../calibration/report/anchoring';
import { flagMessages } from '../calibration/report/flag-messages';
import type { Fit } from '../calibration/types';
import { carryAt } from '../market/carry';
import { mainParametersOf, valueOf } from '../models/setting';
import { dayOf, type Snapshot } from './snapshot';

export const TABLE_TENORS = ['1W', '1M', '3M', '1Y'] as const;

/** A snapshot that could not be read or fitted keeps its place, with the problem. */
export interface HistoryRow {
  readonly name: string;
  readonly date?: string;
  readonly quoteTime?: string;
  readonly underlying?: string;
  /** Where the quotes give it. */
  readonly spot?: number;
  /** In step with `TABLE_TENORS`. */
  readonly forwards?: readonly number[];
  readonly fit?: Omit<Fit, 'slices' | 'misfit'> & Partial<Pick<Fit, 'misfit'>>;
  readonly tenors?: readonly TenorFigures[];
  readonly problem?: string;
}

export function rowOf(snapshot: Snapshot & Pick<HistoryRow, 'fit' | 'tenors' | 'problem'>): HistoryRow {
  const { name, market, fit, tenors, problem } = snapshot;
  const { quoteTime, underlying, spot, slices } = market;
  const forwards =
    slices.length > 0 ? TABLE_TENORS.map((tenor) => carryAt(market, TENOR_DAYS[tenor] / 365).forward) : undefined;
  return { name, date: dayOf(snapshot), quoteTime, underlying, spot, forwards, fit, tenors, problem };
}

/** What anchoring did over the snapshots, if any was anchored. */
export function anchoringOf(rows: readonly Pick<HistoryRow, 'fit'>[]): string | undefined {
  const anchored = rows.flatMap(({ fit }) => fit?.anchoring ?? []);
  return anchored.length > 0 ? describeAnchoring(anchored) : undefined;
}

const FIT_COLUMNS = ['fit_error', 'near_money', 'wings', 'inside', 'rmse', 'quotes'];
const MARK_FIGURES = { atm: 'atm', riskReversal25: 'rr25', butterfly25: 'bf25', swap: 'swap' } as const;
const MARK_COLUMNS = TABLE_TENORS.flatMap((tenor) =>
  Object.entries(MARK_FIGURES).map(([figure, name]) => ({
    title: `${name}_${tenor}`,
    tenor,
    figure: figure as keyof typeof MARK_FIGURES,
  })),
);

/** A header, and a row for each snapshot. The curves of a per-expiry fit differ in length, so some cells may be empty. */
export function historyTable(days: readonly HistoryRow[]): (string | number | undefined)[][] {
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
  const markTitles = MARK_COLUMNS.map(({ title }) => title);
  return [
    [
      'date',
      'file',
      'model',
      ...names,
      ...FIT_COLUMNS,
      ...markTitles,
      'remarks',
      'extrapolated',
      'quote_time',
      'underlying',
      'spot',
      ...TABLE_TENORS.map((tenor) => `forward_${tenor}`),
    ],
    ...days.map(({ date, name, quoteTime, underlying, spot, forwards, fit, tenors, problem }, i) => {
      const { error, nearMoney, wings, inside } = fit?.misfit ?? {};
      const at = (tenor: string) => tenors?.find((figures) => figures.tenor === tenor);
      const extrapolated = MARK_COLUMNS.filter(({ tenor, figure }) => at(tenor)?.extrapolated?.includes(figure));
      return [
        ...[date, name, fit?.model],
        ...names.map((parameter) => cells[i].get(parameter)),
        ...[error, nearMoney, wings, inside, fit?.rmse, fit?.quotes.used],
        ...MARK_COLUMNS.map(({ tenor, figure }) => at(tenor)?.[figure]),
        problem ?? (fit && flagMessages(fit).join(' ')),
        extrapolated.map(({ title }) => title).join(' '),
        ...[quoteTime, underlying, spot],
        ...TABLE_TENORS.map((_, tenor) => forwards?.[tenor]),
      ];
    }),
  ];
}

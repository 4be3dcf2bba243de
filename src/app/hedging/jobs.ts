/** What the screens about smile moves and hedges ask of a worker. */
import { type BacktestDay, backtestDays, type BacktestOptions } from '../../backtest/backtest';
import type { TestedSnapshot } from '../../backtest/pricings';
import { leftOutText } from '../../backtest/summary';
import type { Roll } from '../../backtest/terms';
import type { Position } from '../../book/position';
import { modelGrid } from '../../dynamics/judge';
import type { RunningClock } from '../../market/clock';
import { SHAPE_MODEL } from '../../marks/mark';
import type { Marks } from '../../marks/marks';
import type { Setting } from '../../models/setting';
import type { LoadNetwork } from '../../network/loader';
import { modelRatios, spotResponse } from '../../pricing/spot-response';
import type { Strip } from '../../surface/vol-surface';
import type { Failure } from '../../timeline/read';
import { generateHistory, HISTORY_MODEL } from '../samples/history';

export interface BacktestRequest {
  readonly model: string;
  readonly timeline: readonly TestedSnapshot[];
  readonly held: readonly Position[] | Roll;
  readonly options: BacktestOptions;
}

export interface BacktestResult {
  /** The page shows no position's own figures, which would be most of the result. */
  readonly days: readonly Omit<BacktestDay, 'rows'>[];
  /** Each skipped snapshot's reason, and each position's first fault. */
  readonly remarks: readonly string[];
}

const skippedText = ({ name, date, problem }: Failure): string => `Skipped ${date ?? name}. ${problem}`;

export class HedgingJobs {
  constructor(private readonly loadNetwork: LoadNetwork) {}

  async response(setting: Setting, strip: Strip): Promise<Float64Array> {
    return (await spotResponse(await this.loadNetwork(setting.model), setting)([strip]))[0];
  }

  async ratios(setting: Setting, terms: readonly number[]): Promise<number[]> {
    return modelRatios(await this.loadNetwork(setting.model), setting, terms);
  }

  async grid(setting: Setting, marks: Marks, clock?: RunningClock): Promise<Float64Array[]> {
    return modelGrid(await this.loadNetwork(setting.model), setting, marks, clock);
  }

  async sampleHistory(): Promise<TestedSnapshot[]> {
    return generateHistory(await this.loadNetwork(HISTORY_MODEL));
  }

  async backtest(
    { model, timeline, held, options }: BacktestRequest,
    onProgress: (done: number) => void,
  ): Promise<BacktestResult> {
    const networks = { model: await this.loadNetwork(model), shape: await this.loadNetwork(SHAPE_MODEL) };
    const days: BacktestResult['days'][number][] = [];
    const skipped: string[] = [];
    const faults = new Map<number, string>();
    for await (const found of backtestDays(networks, timeline, held, options)) {
      if ('problem' in found) skipped.push(skippedText(found));
      else {
        const { rows, ...day } = found;
        days.push(day);
        rows.forEach(
          (row, i) => row?.fault && !faults.has(i) && faults.set(i, `Left out, first on ${day.date}. ${row.fault}`),
        );
      }
      onProgress((days.length + skipped.length) / timeline.length);
    }
    return {
      days,
      remarks: [...skipped, ...faults.values(), ...days.filter(({ leftOut }) => leftOut).map(leftOutText)],
    };
  }
}

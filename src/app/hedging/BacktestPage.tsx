import { type ReactElement, useEffect } from 'react';
import { backtestTable } from '../../backtest/table';
import { type Roll, ROLL_LIMITS } from '../../backtest/terms';
import { toCsv } from '../../export/csv';
import { Select } from '../controls/choices';
import { NumberField } from '../controls/NumberField';
import { Panel } from '../controls/Panel';
import { runExport } from '../export/run';
import { useSettled } from '../state/hooks';
import { getState, useStore } from '../state/store';
import { inputsOf, runBacktest, selectDatedCount, stopBacktest, useRun, useSetup } from './backtest-state';
import { BacktestResults } from './BacktestResults';
import { NeedsHistory } from './NeedsHistory';
import { RuleChooser } from './RuleChooser';

const HELD = { straddle: 'a rolled straddle', call: 'a rolled call', put: 'a rolled put', book: 'the book' };

const MOST_REMARKS = 5;

/** Each is shown as its value times `scale`. */
const ROLL_FIELDS = [
  { name: 'days', label: 'Term, days', scale: 1, ...ROLL_LIMITS.days },
  { name: 'moneyness', label: 'Strike, % of the forward', scale: 100, ...ROLL_LIMITS.moneyness },
  { name: 'every', label: 'Rolled every, days', scale: 1, ...ROLL_LIMITS.days },
  { name: 'quantity', label: 'Quantity', scale: 1, min: -1e9, max: 1e9 },
] as const;

function Setup(): ReactElement {
  const { isOfBook, roll, cost, compareModel } = useSetup();
  const setRoll = (change: Partial<Roll>): void => useSetup.setState({ isOfBook: false, roll: { ...roll, ...change } });
  return (
    <div className="controls">
      <label className="inline">
        Hold
        <Select
          label="Hold"
          value={isOfBook ? 'book' : roll.roll}
          choices={HELD}
          onChange={(kind) => (kind === 'book' ? useSetup.setState({ isOfBook: true }) : setRoll({ roll: kind }))}
        />
      </label>
      {!isOfBook &&
        ROLL_FIELDS.map(({ name, label, scale, min, max }) => (
          <label key={name} className="inline">
            {label}
            <NumberField
              label={label}
              value={scale * roll[name]}
              min={scale * min}
              max={scale * max}
              onCommit={(value) => setRoll({ [name]: value / scale })}
            />
          </label>
        ))}
      <label className="inline" title="Of the worth of each trade in the underlying">
        Hedge’s cost, bp
        <NumberField
          label="Hedge’s cost, bp"
          value={1e4 * cost}
          min={0}
          max={1000}
          onCommit={(value) => useSetup.setState({ cost: value / 1e4 })}
        />
      </label>
      <label className="check" title="It takes a fit for every snapshot">
        <input
          type="checkbox"
          checked={compareModel}
          onChange={() => useSetup.setState({ compareModel: !compareModel })}
        />
        Try the model’s own delta too
      </label>
    </div>
  );
}

/** It runs by itself, and again whenever anything that it rests on changes. */
export function BacktestPage(): ReactElement {
  const setup = useSetup();
  const isEmpty = useStore(({ workspace }) => setup.isOfBook && !workspace.book?.length);
  const canRun = useStore(selectDatedCount) > 1 && !isEmpty;
  const inputs = useSettled(({ workspace }) => inputsOf(workspace, setup));
  useEffect(() => {
    if (canRun && inputs && useRun.getState().inputs !== inputs) void runBacktest(getState().workspace, setup);
  }, [canRun, inputs, setup]);

  const run = useRun();
  const { done, result, error } = canRun && inputs && run.inputs === inputs ? run : { done: 0 };
  const isRunning = canRun && done !== undefined;
  const exportTable = (): Promise<void> =>
    runExport(async ({ download }) => download('-backtest.csv', toCsv(backtestTable(result!.days)), 'text/csv'));
  const tools = isRunning ? (
    <>
      <progress aria-label="Back-test" value={done} />
      <button type="button" disabled={!inputs} onClick={stopBacktest}>
        Stop
      </button>
    </>
  ) : result?.days.length ? (
    <button type="button" onClick={exportTable}>
      Export CSV
    </button>
  ) : (
    canRun && (
      <button type="button" className="primary" onClick={() => runBacktest(getState().workspace, setup)}>
        Run
      </button>
    )
  );
  return (
    <>
      <Panel
        title="Back-test"
        detail="hedged at each snapshot, from what was known then"
        tools={tools}
        busy={isRunning}
        className="backtest"
      >
        <Setup />
        <RuleChooser isBare />
        {isEmpty && <p className="needs-history">The book is empty. Add positions in the Book tab.</p>}
        {!canRun && !isEmpty && <NeedsHistory what="A back-test takes two dated snapshots or more." />}
        {[error, ...(result?.remarks.slice(0, MOST_REMARKS) ?? [])].map(
          (remark) =>
            remark && (
              <p key={remark} className="doubtful remark">
                {remark}
              </p>
            ),
        )}
        {result && result.remarks.length > MOST_REMARKS && (
          <p className="doubtful remark">And {result.remarks.length - MOST_REMARKS} more like these.</p>
        )}
      </Panel>
      {result && result.days.length > 0 && <BacktestResults days={result.days} />}
    </>
  );
}

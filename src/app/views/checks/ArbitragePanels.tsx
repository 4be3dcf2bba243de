import { type ReactElement, useCallback, useMemo } from 'react';
import { arbitrageTrades } from '../../../analytics/arbitrage-trades';
import { interpolate } from '../../../math/interpolate';
import { checker } from '../../state/engines';
import { useJob, useSettled } from '../../state/hooks';
import { selectArbitrage, selectIncluded, selectShownInUse, selectShownMarket } from '../../state/selectors';
import { selectMarket, selectSnapshot } from '../../state/snapshot';
import { selectMarksName, selectMarksSource } from '../../state/source';
import { useStore } from '../../state/store';
import { Arbitrage } from './Arbitrage';
import { spreadColumns, TRADE_COLUMNS } from './columns';
import { ARBITRAGE_GRID } from './grid';

export function ArbitragePanels(): ReactElement {
  const arbitrage = useStore(selectArbitrage);
  const marks = useSettled(selectMarksSource);
  const name = useSettled(selectMarksName);
  const surface = useStore(selectShownInUse);
  const inMarks = useJob(
    useCallback(async () => marks && checker.run('surfaceArbitrage', marks, surface), [marks, surface]),
  );
  const market = useStore(selectMarket);
  const included = useStore(selectIncluded);
  const dropped = useStore((state) => selectSnapshot(state).inconsistent);
  const trades = useMemo(() => arbitrageTrades(market, included, dropped), [market, included, dropped]);
  const { slices } = useStore(selectShownMarket);
  const columns = spreadColumns(market, (T) =>
    interpolate([0, ...slices.map((slice) => slice.T)], [0, ...slices.map((slice) => slice.calendarT)], T),
  );
  return (
    <div className="arbitrage">
      <Arbitrage
        title="Arbitrage in the quotes"
        method="Among the quotes in use and those dropped as out of line, buying at the ask and selling at the bid. Amounts are before the contract’s multiplier."
        violations={trades}
        columns={TRADE_COLUMNS}
      />
      <Arbitrage
        title={`Arbitrage in the ${name.toLowerCase()}`}
        method={ARBITRAGE_GRID}
        violations={inMarks.pending ? undefined : inMarks.value}
        columns={columns}
      />
      <Arbitrage
        title="Arbitrage in the model"
        method={arbitrage?.error ?? ARBITRAGE_GRID}
        violations={arbitrage?.found}
        columns={columns}
      />
    </div>
  );
}

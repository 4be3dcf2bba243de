import { type ReactElement, useCallback } from 'react';
import { Arbitrage } from './Arbitrage';
import { ARBITRAGE_GRID } from './grid';
import { checker } from '../../state/engines';
import { useJob, useSettled } from '../../state/hooks';
import { selectArbitrage, selectFitSurface } from '../../state/selectors';
import { selectMarksName, selectMarksSource } from '../../state/source';
import { useStore } from '../../state/store';

export function ArbitragePanels(): ReactElement {
  const arbitrage = useStore(selectArbitrage);
  const marks = useSettled(selectMarksSource);
  const name = useSettled(selectMarksName);
  const surface = useStore(selectFitSurface);
  const inMarks = useJob(
    useCallback(async () => marks && checker.run('surfaceArbitrage', marks, surface), [marks, surface]),
  );
  return (
    <div className="arbitrage">
      <Arbitrage
        title="Arbitrage in the quotes"
        method="Among the quotes in the fit, buying at the ask and selling at the bid."
        violations={arbitrage?.found?.quotes}
      />
      <Arbitrage
        title={`Arbitrage in the ${name.toLowerCase()}`}
        method={ARBITRAGE_GRID}
        violations={inMarks.pending ? undefined : inMarks.value}
      />
      <Arbitrage
        title="Arbitrage in the model"
        method={arbitrage?.error ?? ARBITRAGE_GRID}
        violations={arbitrage?.found?.surface}
      />
    </div>
  );
}

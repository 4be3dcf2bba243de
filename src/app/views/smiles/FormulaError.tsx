import { max } from 'd3-array';
import type { ReactElement } from 'react';
import { rms } from '../../../math/statistics';
import { Panel } from '../../controls/Panel';
import { selectFrame, selectFitted } from '../../state/selectors';
import { useStore } from '../../state/store';
import { ErrorsByExpiry } from '../ErrorsByExpiry';
import type { DrawnFrame } from './series';

/** How far a formula lies from the model that it approximates, over the quotes in use. */
export function FormulaError({ formula: { frame, series, label } }: { formula: DrawnFrame }): ReactElement {
  const model = useStore(selectFrame);
  const used = useStore(selectFitted);
  const gaps = frame.smiles.map(({ vols }, i) =>
    vols.map((vol, j) => Math.abs(vol - (model?.smiles[i].vols[j] ?? NaN))).filter((gap, j) => used[i][j] && gap >= 0),
  );
  const lines = [
    { series, label: 'RMSE', errors: gaps.map(rms) },
    { series: 'law', label: 'Worst', errors: gaps.map((each) => max(each) ?? NaN) },
  ];
  return (
    <Panel title={`Error of ${label}`} detail="against the model, in bp" className="variance" plot>
      <ErrorsByExpiry label={`Error of ${label} by expiry`} lines={lines} />
    </Panel>
  );
}

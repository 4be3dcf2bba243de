import type { ReactElement } from 'react';
import { FocusSmile } from './FocusSmile';
import { FormulaError } from './FormulaError';
import { useFormula, useMarks, useSeries } from './series';
import { SmileGrid } from './SmileGrid';
import { AtmSkew, AtmVol } from './TermStructure';
import { VarianceCurve } from './VarianceCurve';

export function SmilesView(): ReactElement {
  const lines = { series: useSeries(), marks: useMarks() };
  const formula = useFormula();
  return (
    <div className="view smiles-view">
      <FocusSmile {...lines} />
      <SmileGrid {...lines} />
      {formula ? <FormulaError formula={formula} /> : <VarianceCurve />}
      <AtmVol {...lines} />
      <AtmSkew {...lines} />
    </div>
  );
}

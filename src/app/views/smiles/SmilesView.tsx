import { lazy, type ReactElement, Suspense } from 'react';
import { Segmented } from '../../controls/choices';
import { MovedSmiles, SpotSlider } from '../../hedging/SpotMove';
import { focusExpiry } from '../../state/actions';
import { selectShownMarket, selectFocus, selectVixAlone } from '../../state/selectors';
import { setState, useStore } from '../../state/store';
import { selectOffersVix, selectShowsVix } from '../../state/vix';
import { VixFutures } from '../vix/VixFutures';
import { FocusSmile } from './FocusSmile';
import { FormulaError } from './FormulaError';
import { type SmileProps, useFormula, useMarks, useSeries } from './series';
import { SmileGrid } from './SmileGrid';
import { AtmSkew, AtmVol } from './TermStructure';
import { VarianceCurve } from './VarianceCurve';

const VixPanels = lazy(() => import('../vix/VixPanels'));

/** The forward variance curve, and beside it the term structure at the money or the VIX. */
function ModelRow(lines: SmileProps): ReactElement {
  const formula = useFormula();
  const [offersVix, showsVix] = [useStore(selectOffersVix), useStore(selectShowsVix)];
  const chooser = (
    <Segmented
      label="Show"
      value={showsVix ? 'vix' : 'index'}
      choices={{ index: 'Skew', vix: 'VIX' }}
      onChange={(choice) => setState({ showVix: choice === 'vix' })}
    />
  );
  return (
    <>
      {formula ? <FormulaError formula={formula} /> : <VarianceCurve />}
      {showsVix ? (
        <Suspense fallback={<div aria-busy />}>
          <VixPanels tools={chooser} />
        </Suspense>
      ) : (
        <>
          <AtmVol {...lines} />
          <AtmSkew {...lines} tools={offersVix && chooser} />
        </>
      )}
    </>
  );
}

function VixAloneRow(lines: SmileProps): ReactElement {
  const expiries = useStore(selectShownMarket).slices.map(({ T, forward }) => ({ T, future: forward }));
  return (
    <>
      <VixFutures expiries={expiries} focus={useStore(selectFocus)} onFocus={focusExpiry} />
      <AtmVol {...lines} />
    </>
  );
}

const SPOT_MOVE = { controls: <SpotSlider />, overlay: (xs: Float64Array) => <MovedSmiles xs={xs} /> };

export function SmilesView(): ReactElement {
  const lines = { series: useSeries(), marks: useMarks() };
  const isVixAlone = useStore(selectVixAlone);
  return (
    <div className={`view smiles-view ${isVixAlone ? 'without-model' : ''}`}>
      <FocusSmile {...lines} {...(!isVixAlone && SPOT_MOVE)} />
      <SmileGrid {...lines} />
      {isVixAlone ? <VixAloneRow {...lines} /> : <ModelRow {...lines} />}
    </div>
  );
}

import type { ReactElement } from 'react';
import { quoteCount } from '../../market/surface';
import { Figure } from '../controls/Figure';
import { bp, percent, whole } from '../format';
import { MISFIT_FIGURES } from '../misfit-figures';
import {
  selectArbitrage,
  selectFitMisfits,
  selectFitSurface,
  selectMarksMisfits,
  selectMisfits,
  selectMoved,
  selectVixAlone,
  selectWhatIf,
} from '../state/selectors';
import { selectMarksName } from '../state/source';
import { useStore } from '../state/store';
import { ARBITRAGE_GRID } from '../views/checks/grid';
import { selectMarket, selectMarks, selectQuotesInUse } from '../state/snapshot';

function MarksQuality(): ReactElement {
  const all = useStore((state) => quoteCount(selectMarket(state)));
  const used = useStore((state) => quoteCount(selectQuotesInUse(state)));
  const inside = useStore((state) => selectMarksMisfits(state)?.total.inside ?? NaN);
  const missed = useStore((state) => (selectWhatIf(state) ? undefined : selectMarks(state)?.missed.length));
  return (
    <section aria-label="Marks" className="marks">
      <h2 className="keyed" title="A smooth surface through the quotes that is free of arbitrage">
        {useStore(selectMarksName)}
      </h2>
      <dl className="figures">
        <Figure label="Quotes" testId="quote-count" value={whole(used)} note={used < all && `of ${whole(all)}`} />
        <Figure
          label="Inside spread"
          testId="marks-inside"
          title="The share of spreads that hold the mark"
          value={percent(inside, inside < 1 && inside > 0.999 ? 2 : 1)}
        />
        <Figure
          label="Not met"
          testId="marks-missed"
          title="Quotes that the marks cannot meet. The Quotes view lists them."
          value={missed === undefined ? '–' : whole(missed)}
        />
      </dl>
    </section>
  );
}

/** These follow a drag. */
function Misfit(): ReactElement[] {
  const total = useStore(selectMisfits)?.total;
  const calibrated = useStore((state) => (selectMoved(state) ? selectFitMisfits(state)?.total.error : undefined));
  return MISFIT_FIGURES.map(({ name, label, meaning, format, unit }) => (
    <Figure
      key={name}
      label={label}
      testId={name}
      title={meaning}
      value={format(total?.[name] ?? NaN)}
      note={name === 'error' && calibrated !== undefined ? `${unit} · fit ${bp(calibrated)}` : unit}
    />
  ));
}

function ModelQuality(): ReactElement {
  const violations = useStore((state) => selectArbitrage(state)?.found?.length);
  const fitted = useStore((state) => quoteCount(selectFitSurface(state)));
  const isLimited = useStore((state) => fitted < quoteCount(selectQuotesInUse(state)));
  return (
    <section aria-label="Model’s fit" className="model">
      <h2 className="keyed">Model</h2>
      <dl className="figures">
        {isLimited && (
          <Figure
            label="Fitted to"
            testId="fitted-count"
            title="The quotes within the fit’s limits"
            value={whole(fitted)}
          />
        )}
        <Misfit />
        <Figure
          label="Arbitrage"
          title={`Spreads with a negative price in the model as the sliders stand. The Quotes view lists them. ${ARBITRAGE_GRID}`}
          testId="arbitrage"
          doubtful={!!violations}
          value={violations === undefined ? '–' : violations === 0 ? 'None' : whole(violations)}
        />
      </dl>
    </section>
  );
}

export function Quality(): ReactElement {
  return (
    <div className="quality">
      <MarksQuality />
      {!useStore(selectVixAlone) && <ModelQuality />}
    </div>
  );
}

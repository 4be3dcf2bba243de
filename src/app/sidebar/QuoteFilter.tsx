import type { ReactElement } from 'react';
import { type Market, quoteCount } from '../../market/surface';
import { Fold } from '../controls/Fold';
import { NumberField } from '../controls/NumberField';
import { whole } from '../format';
import { clearLimits, restoreAllQuotes, setRange } from '../state/actions';
import { selectFitSurface } from '../state/selectors';
import { type State, useStore } from '../state/store';
import type { Limits } from '../../market/limits';
import { selectMarket, selectQuotesInUse } from '../state/snapshot';
import { selectVix, selectVixInUse } from '../state/vix';
import { hasLimits } from '../workspace/workspace';

function Limit({ name, label, unit = 1 }: { name: keyof Limits; label: string; unit?: number }): ReactElement {
  const value = useStore((state) => state.workspace.range[name]);
  return (
    <NumberField
      label={label}
      value={value === undefined ? undefined : value * unit}
      min={0}
      placeholder="any"
      onCommit={(limit) => setRange({ [name]: limit / unit })}
      onClear={() => void setRange({ [name]: undefined })}
    />
  );
}

/** Limits say what the model is fitted to, and nothing else. */
export function FitLimits(): ReactElement {
  const outside = useStore((state) => quoteCount(selectQuotesInUse(state)) - quoteCount(selectFitSurface(state)));
  const isLimited = useStore((state) => hasLimits(state.workspace.range));
  return (
    <Fold name="showsLimits" title="Limits of the fit" state={outside > 0 ? `${whole(outside)} outside` : 'all quotes'}>
      <div className="form-row">
        <span>Days to expiry</span>
        <Limit name="minDays" label="Fewest days to expiry" /> to <Limit name="maxDays" label="Most days to expiry" />
      </div>
      <div className="form-row">
        <span>Strike, % of forward</span>
        <Limit name="minMoneyness" label="Lowest strike, % of forward" unit={100} /> to
        <Limit name="maxMoneyness" label="Highest strike, % of forward" unit={100} />
      </div>
      <div className="form-row">
        <span>Std devs from the forward, up to</span>
        <Limit name="maxDeviations" label="Most standard deviations from the forward" />
      </div>
      <div className="form-row">
        <small>The marks and prices still rest on the quotes outside.</small>
        <button type="button" disabled={!isLimited} onClick={clearLimits}>
          Clear limits
        </button>
      </div>
    </Fold>
  );
}

function selectExcludedCount(state: State): number {
  const left = (all?: Market, inUse?: Market): number => (all && inUse ? quoteCount(all) - quoteCount(inUse) : 0);
  return left(selectMarket(state), selectQuotesInUse(state)) + left(selectVix(state), selectVixInUse(state));
}

/** Exclusions say which of the open snapshot's quotes are bad, and apply to everything. */
export function ExcludedQuotes(): ReactElement {
  const excluded = useStore(selectExcludedCount);
  return (
    <details open={excluded > 0}>
      <summary>
        Bad quotes <span>{excluded > 0 ? `${whole(excluded)} excluded` : 'none excluded'}</span>
      </summary>
      <div className="form-row">
        <small>Click or lasso quotes on the smile to exclude or restore them.</small>
        <button type="button" disabled={excluded === 0} onClick={restoreAllQuotes}>
          Restore all
        </button>
      </div>
    </details>
  );
}

import { type ReactElement, useMemo } from 'react';
import { describeCallChances, describeHolding } from '../../../book/describe';
import type { Holding } from '../../../book/trades/holdings';
import { errorOf, meanValue } from '../../../book/valuation/estimate';
import type { Unit } from '../../../products/unit';
import { withError } from '../../format';
import { useStore } from '../../state/store';
import { selectMarket } from '../selectors';
import { usePathJob } from '../usePathJob';

/** A trade as it was understood, with the price of one unit. */
export function TermsInWords({ holding }: { holding: Holding }): ReactElement {
  const market = useStore(selectMarket);
  const json = holding.end ? undefined : JSON.stringify(holding.unit);
  const job = usePathJob(
    'price',
    useMemo((): [Unit] | undefined => (json ? [JSON.parse(json)] : undefined), [json]),
  );
  const { values: [value] = [], callChances } = (json && !job.isStale && job.value) || {};
  return (
    <p aria-label="Terms" aria-busy={job.isStale}>
      {describeHolding(holding, market)} {holding.end && `It has ended: ${holding.end.how}.`}
      {value !== undefined && <b>One unit is worth {withError(meanValue(value), errorOf(value))}. </b>}
      {callChances && describeCallChances(market, holding.trade.terms, callChances)}
    </p>
  );
}

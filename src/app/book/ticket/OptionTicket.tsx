import { type ReactElement, type ReactNode, useCallback, useState } from 'react';
import type { ListedQuote } from '../../../analytics/listed';
import type { ListedOption } from '../../../book/valuation/listed';
import { marketQuote } from '../../../book/valuation/market-quote';
import type { UnitRisk } from '../../../book/risks/risk';
import { carryOf } from '../../../book/pricing';
import { NO_PAST } from '../../../products/unit';
import { extrapolation } from '../../../surface/quoted';
import type { Carry } from '../../../market/carry';
import { expiryAfter } from '../../../market/expiry-dates';
import type { Exercise, Side } from '../../../market/surface';
import { Segmented, Select } from '../../controls/choices';
import { Figure } from '../../controls/Figure';
import { NumberField } from '../../controls/NumberField';
import { Panel } from '../../controls/Panel';
import { fixed, percent, plain, price, significant, twoWay } from '../../format';
import { type Outcome, useJob } from '../../state/hooks';
import { selectFocus } from '../../state/selectors';
import { selectQuotesInUse } from '../../state/snapshot';
import { selectSourceName } from '../../state/source';
import { useStore } from '../../state/store';
import { dropTypedDays, useTicket } from '../../state/ticket';
import { ExpiryChooser } from '../../views/ExpiryChooser';
import { addPositions, optionPosition } from '../actions';
import { RiskFigures } from '../positions/RiskFigures';
import { selectBookInputs, selectMarket } from '../selectors';
import { Sensitivities } from './Sensitivities';
import { quickRisksOf } from '../useBook';
import { atTheMoneyStrike, positionsOf, STRATEGIES } from '../positions/usual';

const DAYS = { min: 0.01, max: 10_950 };
const STYLES: Record<Exercise, string> = { european: 'European', american: 'American' };

interface Priced extends Carry, UnitRisk {
  /** Of the source. */
  readonly name: string;
  readonly option: ListedOption;
  readonly quote?: ListedQuote;
}

function usePriced(kind: Exercise, type: Side, strike: number, T: number): Outcome<Priced | undefined> {
  const market = useStore(selectMarket);
  const inputs = useStore(selectBookInputs);
  const name = useStore(selectSourceName);
  const focus = useStore(selectFocus);
  const job = useCallback(async () => {
    if (!inputs) return undefined;
    const option: ListedOption = { kind, type, strike, T };
    // The chosen expiry comes first in the search, as a morning expiry can share its term with an afternoon one.
    const quote = marketQuote(market, option, [market.slices[focus], ...market.slices]);
    const [unitRisk] = await quickRisksOf(inputs, [{ terms: option, state: NO_PAST }]);
    return { name, option, quote, ...carryOf(market).carry(T), ...unitRisk };
  }, [inputs, kind, type, strike, T, market, focus, name]);
  return useJob(job);
}

/** Prices one call or put, and adds it or a strategy to the book. */
export function OptionTicket({ chooser }: { chooser: ReactNode }): ReactElement {
  const [market, inUse] = [useStore(selectMarket), useStore(selectQuotesInUse)];
  const slice = market.slices[useStore(selectFocus)];
  const { type, ...typed } = useTicket();
  const [quantity, setQuantity] = useState(1);

  const T = typed.days === undefined ? slice.T : typed.days / 365;
  const strike = typed.strike?.surface === market ? typed.strike.value : atTheMoneyStrike(slice);
  const kind = typed.style?.surface === market ? typed.style.value : (market.exercise ?? 'european');
  const { value, error, pending } = usePriced(kind, type, strike, T);
  const { name, option, risk, vol, quote, forward = NaN, discount = NaN } = value ?? {};

  const expiry = (typed.days === undefined ? slice.expiry : expiryAfter(market, T)) ?? T;
  const doubts = [
    error,
    Number.isNaN(vol) && 'This option lies outside the network’s domain, and no pricer here can vouch for its vol.',
    extrapolation(inUse, T, strike),
  ].filter(Boolean);
  return (
    <Panel title="New position" detail={name} tools={chooser} busy={pending || !value} className="ticket">
      <div className="controls">
        <Segmented
          label="Option type"
          value={type}
          choices={{ put: 'Put', call: 'Call' }}
          onChange={(type) => useTicket.setState({ type })}
        />
        <label>
          Strike
          <NumberField
            label="Strike"
            value={strike}
            min={0}
            onCommit={(value) =>
              value > 0 ? useTicket.setState({ strike: { value, surface: market } }) : 'Enter a strike above 0.'
            }
          />
        </label>
        <label>
          Days
          <NumberField
            label="Days"
            value={365 * T}
            format={(days) => plain(days, 5)}
            {...DAYS}
            onCommit={(days) => useTicket.setState({ days })}
          />
        </label>
        <ExpiryChooser other={typed.days === undefined ? undefined : 'Typed in days'} onChange={dropTypedDays} />
        <Select
          label="Exercise"
          value={kind}
          choices={STYLES}
          onChange={(value) => useTicket.setState({ style: { value, surface: market } })}
        />
      </div>
      <dl className="figures greeks">
        <Figure label="Premium" testId="premium" value={significant(risk?.value ?? NaN, 6)} />
        <Figure
          label="Market"
          testId="market"
          title="The listed option’s bid and ask"
          value={quote ? twoWay(quote.bid, quote.ask, price) : 'Not listed'}
          note={quote && !quote.isQuoted && 'from vols'}
        />
        <Figure label="Implied vol" testId="vol" title="In calendar time" value={percent(vol ?? NaN, 3)} />
        <Figure
          label="Market vol"
          testId="market-vol"
          value={quote ? twoWay(quote.bidVol, quote.askVol, percent) : '–'}
        />
        <Figure
          label="Forward"
          testId="forward"
          title={`The discount factor is ${fixed(discount, 5)}.`}
          value={significant(forward, 6)}
          note={slice.discount === undefined && 'no rates'}
        />
        <RiskFigures risk={risk} prefix="" />
      </dl>
      {doubts.length > 0 && <p className="footnote doubtful">{doubts.join(' ')}</p>}
      <div className="controls">
        <label>
          Quantity
          <NumberField label="Quantity" value={quantity} onCommit={setQuantity} />
        </label>
        <button
          type="button"
          className="primary"
          onClick={() => addPositions([{ ...optionPosition(market, expiry, type, strike), kind, quantity }])}
        >
          Add to the book
        </button>
        {Object.entries(STRATEGIES).map(([label, { title, legs }]) => (
          <button
            key={label}
            type="button"
            title={title}
            disabled={typed.days !== undefined || (label === 'Calendar' && slice.T === market.slices.at(-1)!.T)}
            onClick={() => addPositions(positionsOf(market, legs(market, slice), quantity))}
          >
            {label}
          </button>
        ))}
      </div>
      {option && risk && <Sensitivities option={option} forward={forward} vega={risk.vega} />}
    </Panel>
  );
}

import type { ReactElement } from 'react';
import { isMostlyNoise, type Risk, SHOWN_RISKS } from '../../../book/risks/risk';
import { Figure } from '../../controls/Figure';
import { amount, plain } from '../../format';
import { useStore } from '../../state/store';

const MEANINGS: Partial<Record<keyof Risk, string>> = {
  stickyStrikeDelta: 'In units of the underlying, with each strike’s vol held.',
  minimumVarianceDelta: 'The hedge that leaves the least risk: vols move as they are expected to with a small move.',
  gamma: 'The change in the sticky-strike delta when the spot rises by 1.',
  vega: 'For a rise of one point in every vol.',
  vanna: 'The change in the sticky-strike delta for one vol point.',
  volga: 'The change in the vega for one vol point.',
  theta: 'The change over the next 24 hours, with the spot and each strike’s vol held.',
  rho: 'For a rise of one point in the interest rate, with the spot and the dividends held.',
  dividendRisk: 'For a rise of one point in the dividend yield, or in the cost of borrowing the share.',
};

/** These wait for All figures. */
export const LESSER_RISKS: readonly (keyof Risk)[] = ['vanna', 'volga', 'rho', 'dividendRisk'];

/** All but the value. Each has the test id `prefix` + its name. */
export function RiskFigures({ risk, errors, prefix }: { risk?: Risk; errors?: Risk; prefix: string }): ReactElement[] {
  const showsAll = useStore((state) => state.showsAllFigures);
  const shown = SHOWN_RISKS.slice(1).filter(({ name }) => showsAll || !LESSER_RISKS.includes(name));
  return shown.map(({ name, label, unit }) => (
    <Figure
      key={name}
      label={label}
      title={MEANINGS[name]}
      testId={prefix + name}
      value={amount(unit * (risk?.[name] ?? NaN))}
      note={risk && errors && isMostlyNoise(risk[name], errors[name]) && `± ${plain(unit * errors[name], 2)}`}
    />
  ));
}

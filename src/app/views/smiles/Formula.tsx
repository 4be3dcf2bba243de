import type { ReactElement } from 'react';
import type { ParametricCurve } from '../../../curves/curve';
import { significant } from '../../format';

const term = (value: number): string => `${value < 0 ? '−' : '+'} ${significant(Math.abs(value), 3)}`;

/** The parametric curve's formula with its present values. Each term is underlined in the colour and dash of its line, if it has one. */
export function Formula({ curve, isBackbone }: { curve: ParametricCurve; isBackbone: boolean }): ReactElement {
  const { beta0, beta1, beta2, tau1, tau2 } = curve;
  const [slow, quick] = [tau1, tau2].map((tau) => significant(tau, 3));
  return (
    <p
      className={isBackbone ? 'formula plain' : 'formula'}
      data-testid="formula"
      title="ξ(t) = β₀ + β₁ e^(−t/τ₁) + β₂ (t/τ₂) e^(−t/τ₂)"
    >
      {isBackbone ? 'b(t)' : 'ξ(t)'} = <span className="term-0">{significant(beta0, 3)}</span>{' '}
      <span className="term-1">
        {term(beta1)} e<sup>−t/{slow}</sup>
      </span>{' '}
      <span className="term-2">
        {term(beta2)} (t/{quick}) e<sup>−t/{quick}</sup>
      </span>
    </p>
  );
}

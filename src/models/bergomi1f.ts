import { bergomiModel } from './monte-carlo/bergomi';
import { exponentialKernel } from './monte-carlo/kernel';

/** Vₜ = ξ(t) exp(η Xₜ − η² Var(Xₜ) / 2), where Xₜ = ∫ e^(−κ(t − s)) dBₛ */
export const oneFactorBergomi = bergomiModel({
  id: 'bergomi1f',
  label: 'One-factor Bergomi',
  parameters: [
    {
      name: 'kappa',
      symbol: 'κ',
      description: 'Mean reversion, a year: the higher it is, the sooner the skew fades with expiry.',
      min: 0,
      max: 100,
      defined: [0, 1000],
      initial: 5,
      logScale: true,
    },
    {
      name: 'eta',
      symbol: 'η',
      description: 'Vol of vol: it curves the smile and lifts both wings.',
      min: 0.5,
      // Fits to SPX end with η between 2√κ and 3√κ.
      max: 30,
      defined: [0, 60],
      initial: 5,
      logScale: true,
    },
  ],
  inputs: [
    { name: 'κT', min: 0, max: 1050, knee: 1, value: ({ kappa }, T) => kappa * T, gradient: (_, T) => ({ kappa: T }) },
    {
      // Mean reversion tames vol of vol. With this root, one bound leaves out only what needs very many steps.
      name: 'η √T / ∛(1 + κT)',
      min: 0,
      max: 7.5,
      knee: 1,
      value: ({ kappa, eta }, T) => (eta * Math.sqrt(T)) / Math.cbrt(1 + kappa * T),
      gradient({ kappa, eta }, T) {
        const byEta = Math.sqrt(T) / Math.cbrt(1 + kappa * T);
        return { kappa: (-eta * byEta * T) / (3 * (1 + kappa * T)), eta: byEta };
      },
    },
  ],
  kernel: ({ kappa, eta }, T) => exponentialKernel({ reversion: kappa * T, volOfVol: eta * Math.sqrt(T) }),
});

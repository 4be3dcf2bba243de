/** The risks of a position, as differences between its values under shocks. */
import type { Shock } from './world';

/** In the strike's currency. Vols are decimals, so a vega is a hundred times that of a vol point. */
export interface Risk {
  readonly value: number;
  /** In the spot, with each strike's vol held. So is the gamma. */
  readonly stickyStrikeDelta: number;
  /** In the spot, with each strike's vol moving as the model expects it to along with a small move. */
  readonly minimumVarianceDelta: number;
  readonly gamma: number;
  readonly vega: number;
  readonly vanna: number;
  readonly volga: number;
  /** The change over the next 24 hours, with the spot and each strike's vol held. */
  readonly theta: number;
}

/** Each figure as people read it: with `unit` it is for a vol point. */
export const SHOWN_RISKS: readonly { readonly name: keyof Risk; readonly label: string; readonly unit: number }[] = [
  { name: 'value', label: 'Value', unit: 1 },
  { name: 'stickyStrikeDelta', label: 'Sticky-strike delta', unit: 1 },
  { name: 'minimumVarianceDelta', label: 'Minimum-variance delta', unit: 1 },
  { name: 'gamma', label: 'Gamma', unit: 1 },
  { name: 'vega', label: 'Vega', unit: 0.01 },
  { name: 'vanna', label: 'Vanna', unit: 0.01 },
  { name: 'volga', label: 'Volga', unit: 1e-4 },
  { name: 'theta', label: 'Theta', unit: 1 },
];

/** Written out, since a loop over the names would take longer than a thousand options' values. */
export const riskOf = (figure: (name: keyof Risk) => number): Risk => ({
  value: figure('value'),
  stickyStrikeDelta: figure('stickyStrikeDelta'),
  minimumVarianceDelta: figure('minimumVarianceDelta'),
  gamma: figure('gamma'),
  vega: figure('vega'),
  vanna: figure('vanna'),
  volga: figure('volga'),
  theta: figure('theta'),
});

/** The risks of one unit of a product. */
export interface UnitRisk {
  readonly risk: Risk;
  /** For a product on paths: its vega, split among expiries. */
  readonly vegas?: readonly { readonly T: number; readonly vega: number }[];
  /** For a call or put: its strike's vol. */
  readonly vol?: number;
  /** For a product on paths: each figure's error. */
  readonly errors?: Risk;
}

/** The size of the bumps: a relative one of the spot, and one of the vols. */
export type Bumps = Required<Pick<Shock, 'spot' | 'vol'>>;

const DAY = 1 / 365;

export const riskShocks = ({ spot, vol }: Bumps): Shock[] => [
  {},
  { spot },
  { spot: -spot },
  { vol },
  { vol: -vol },
  { spot, vol },
  { spot: -spot, vol: -vol },
  { elapsed: DAY },
];

/** From the values under `riskShocks`. `volEffect` is what the vols' response to the spot adds to its delta. */
export function riskFrom(
  values: readonly number[],
  bumps: Bumps,
  spot: number,
  volEffect: (vega: number) => number,
): Risk {
  const [value, up, down, volUp, volDown, bothUp, bothDown, tomorrow] = values;
  const [step, volStep] = [spot * bumps.spot, bumps.vol];
  const [bend, volBend] = [up + down - 2 * value, volUp + volDown - 2 * value];
  const [stickyStrikeDelta, vega] = [(up - down) / (2 * step), (volUp - volDown) / (2 * volStep)];
  return {
    value,
    stickyStrikeDelta,
    minimumVarianceDelta: stickyStrikeDelta + volEffect(vega),
    gamma: bend / step ** 2,
    vega,
    vanna: (bothUp + bothDown - 2 * value - bend - volBend) / (2 * step * volStep),
    volga: volBend / volStep ** 2,
    theta: tomorrow - value,
  };
}

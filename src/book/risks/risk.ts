/** The risks of a position, as differences between its values under shocks. */
import type { JumpShares } from '../../paths/jump-room';
import type { Shock } from '../valuation/shocks';

/** In the strike's currency. Vols and rates are decimals, so a vega is a hundred times that of a vol point. */
export interface Risk {
  readonly value: number;
  /** In the spot, with each strike's vol held. So is the gamma. */
  readonly stickyStrikeDelta: number;
  /** In the spot, with each strike's vol moving as it is expected to along with a small move. */
  readonly minimumVarianceDelta: number;
  readonly gamma: number;
  readonly vega: number;
  readonly vanna: number;
  readonly volga: number;
  /** The change over the next 24 hours, with the spot and each strike's vol held. It includes what is paid in them. */
  readonly theta: number;
  /** In the interest rate, with the spot and the dividends held. */
  readonly rho: number;
  /** In the dividend yield, or the cost of borrowing the share. */
  readonly dividendRisk: number;
}

/** Each figure as people read it: with `unit` it is for a point of vol or of a rate. */
export const SHOWN_RISKS: readonly { readonly name: keyof Risk; readonly label: string; readonly unit: number }[] = [
  { name: 'value', label: 'Value', unit: 1 },
  { name: 'stickyStrikeDelta', label: 'Sticky-strike delta', unit: 1 },
  { name: 'minimumVarianceDelta', label: 'Minimum-variance delta', unit: 1 },
  { name: 'gamma', label: 'Gamma', unit: 1 },
  { name: 'vega', label: 'Vega', unit: 0.01 },
  { name: 'vanna', label: 'Vanna', unit: 0.01 },
  { name: 'volga', label: 'Volga', unit: 1e-4 },
  { name: 'theta', label: 'Theta', unit: 1 },
  { name: 'rho', label: 'Rho', unit: 0.01 },
  { name: 'dividendRisk', label: 'Dividend risk', unit: 0.01 },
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
  rho: figure('rho'),
  dividendRisk: figure('dividendRisk'),
});

/** Whether a figure lies within twice its error of 0, so that not even its sign is known. */
export const isMostlyNoise = (figure: number, error = 0): boolean => Math.abs(figure) < 2 * error;

/** The risks of one unit of a product. */
export interface UnitRisk {
  readonly risk: Risk;
  /** For a product on paths: each figure's error. */
  readonly errors?: Risk;
  /** The delta under each further response of the vols to the spot. */
  readonly deltas?: readonly number[];
  /** For an option on the spot or the VIX: its strike's vol. */
  readonly vol?: number;
  /** For a call or put: how many at-the-money deviations its strike lies above the forward. That places its vega. */
  readonly deviations?: number;
  /** For other products: the vega in each bucket, by expiry and then by strike. */
  readonly vegas?: readonly (readonly number[])[];
  /** For a note that can be called: the chance of a call at each of its fixings. */
  readonly callChances?: readonly number[];
  /** For an exotic, where the vols have no room for all the model's jumps: the shares of them that it keeps. */
  readonly jumpShares?: JumpShares;
}

export interface Bumps {
  /** Two relative moves of the spot: one each way, or both the same way where a barrier is near. */
  readonly spots: readonly [number, number];
  readonly vol: number;
  readonly dividendYield: number;
}

const DAY = 1 / 365;
const RATE_BUMP = 1e-4;

export const riskShocks = ({ spots: [first, second], vol, dividendYield }: Bumps): Shock[] => [
  {},
  { spot: first },
  { spot: second },
  { vol },
  { vol: -vol },
  { spot: first, vol },
  { spot: second, vol: -vol },
  { elapsed: DAY },
  { dividendYield },
  { dividendYield: -dividendYield },
  // This leaves the forwards as they are, and so brings no noise.
  { rate: RATE_BUMP, dividendYield: RATE_BUMP },
];

/** A difference below this share of the value is rounding. */
const ROUNDING = 1e-13;

/** The slope and the curvature at no move, of the parabola through a value and the values after two moves. */
export function parabola(
  value: number,
  [first, second]: Bumps['spots'],
  atFirst: number,
  atSecond: number,
): { slope: number; curvature: number } {
  const firstSlope = (atFirst - value) / first;
  const gap = firstSlope - (atSecond - value) / second;
  const half = Math.abs(gap * first) < ROUNDING * Math.abs(value) ? 0 : gap / (first - second);
  return { slope: firstSlope - half * first, curvature: 2 * half };
}

/** From the values under `riskShocks`. `volEffect` is what the vols' response to the spot adds to its delta. */
export function riskFrom(
  values: readonly number[],
  { spots, vol, dividendYield }: Bumps,
  spot: number,
  volEffect: (vega: number) => number,
): Risk {
  const [value, atFirst, atSecond, volUp, volDown, firstAndUp, secondAndDown, tomorrow, yieldUp, yieldDown, bothUp] =
    values;
  const dividendRisk = (yieldUp - yieldDown) / (2 * dividendYield);
  const inSpot = parabola(value, spots, atFirst, atSecond);
  const inVol = parabola(value, [vol, -vol], volUp, volDown);
  const crossUp = (firstAndUp - atFirst - (volUp - value)) / spots[0];
  const crossDown = (secondAndDown - atSecond - (volDown - value)) / spots[1];
  const stickyStrikeDelta = inSpot.slope / spot;
  return {
    value,
    stickyStrikeDelta,
    minimumVarianceDelta: stickyStrikeDelta + volEffect(inVol.slope),
    gamma: inSpot.curvature / spot ** 2,
    vega: inVol.slope,
    vanna: (crossUp - crossDown) / (2 * vol * spot),
    volga: inVol.curvature,
    theta: tomorrow - value,
    rho: (bothUp - value) / RATE_BUMP - dividendRisk,
    dividendRisk,
  };
}

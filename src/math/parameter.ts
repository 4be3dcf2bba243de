/** A parameter of a model or a curve. Sliders, validation, fit bounds and training draws all follow from it. */
export interface Parameter {
  readonly name: string;
  readonly symbol: string;
  /** One sentence for a trader. */
  readonly description: string;
  /** The range of fits, sliders and training. */
  readonly min: number;
  readonly max: number;
  /** The wider range that a pricer accepts, if there is one. */
  readonly defined?: readonly [number, number];
  readonly initial: number;
  /** Whether ratios matter more than differences. */
  readonly logScale?: boolean;
  /**
   * For a parameter that quotes often leave open: how far from `initial` it plausibly lies, as a logarithm on a log
   * scale, and as a share of the open range if it has `rangeGiven`. A fit then has a mild prior.
   */
  readonly leeway?: number;
  /** The part of its range that the parameters before it leave open, if they can narrow it. */
  rangeGiven?(params: Params): readonly [min: number, max: number];
}

export type Params = Readonly<Record<string, number>>;

/** On a log scale that starts at 0, values are evenly spaced up to this share of the range. */
export const EVEN_SHARE = 0.02;

/** The value at a share of the way through the range, on the parameter's own scale. */
export function valueAtShare({ min, max, logScale }: Parameter, share: number): number {
  if (!logScale) return min + (max - min) * share;
  return min > 0 ? min * (max / min) ** share : EVEN_SHARE * max * ((1 + 1 / EVEN_SHARE) ** share - 1);
}

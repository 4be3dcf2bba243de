/**
 * A path is given by independent normal coordinates. The first is the mixing variable of `conditionalLaw`. The others
 * are the amplitudes of cosine waves, slowest first, which add up to the Brownian increments. That puts most of a
 * price's variance in the first few coordinates, where Sobol points are most even, and lets grids of different sizes
 * follow nearly the same path. With two motions, their waves alternate.
 */
import type { TimeGrid } from './time-grid';

/** Matrices with a row for each coordinate and a column for each step. */
export interface Waves {
  /** What the coordinate adds to the step's increment of B. */
  readonly increments: Float32Array;
  /** What it adds to the step's log vol, which is half its mean ln V. */
  readonly logVols: Float32Array;
}

/** The number of a path's coordinates. */
export const dimensionsOf = ({ steps, loadings }: TimeGrid): number => 1 + steps * loadings.length;

export function makeWaves(grid: TimeGrid): Waves {
  const { steps, loadings: motions } = grid;
  const increments = new Float32Array(dimensionsOf(grid) * steps);
  const logVols = new Float32Array(increments.length);
  for (let wave = 0; wave < steps * motions.length; wave++) {
    const [mode, motion] = [Math.floor(wave / motions.length), wave % motions.length];
    const loadings = motions[motion];
    const norm = Math.sqrt((mode === 0 ? 1 : 2) / steps);
    const frequency = (Math.PI * mode) / steps;
    const [cosTurn, sinTurn] = [Math.cos(frequency), Math.sin(frequency)];
    let [cos, sin] = [norm * Math.cos(frequency / 2), norm * Math.sin(frequency / 2)];
    // By the formula for cos(a − b), the wave's convolution with the loadings needs only two running sums. The same
    // formula steps the angles on, which saves a cosine for each entry.
    let [lagCos, lagSin, sumCos, sumSin] = [1, 0, 0, 0];
    for (let i = 0, at = (wave + 1) * steps; i < steps; i++, at++) {
      sumCos += loadings[i] * lagCos;
      sumSin += loadings[i] * lagSin;
      if (motion === 0) increments[at] = cos;
      logVols[at] = (cos * sumCos + sin * sumSin) / 2;
      const [nextCos, nextLagCos] = [cos * cosTurn - sin * sinTurn, lagCos * cosTurn - lagSin * sinTurn];
      sin = sin * cosTurn + cos * sinTurn;
      lagSin = lagSin * cosTurn + lagCos * sinTurn;
      cos = nextCos;
      lagCos = nextLagCos;
    }
  }
  return { increments, logVols };
}

/** Vols from a pricer that is slow at far strikes, for uses that ask for all strikes many times. */
import { createInterpolatorWithFallback } from 'commons-math-interpolation';
import { evenGrid } from '../../math/interpolate';
import { type VolPricer, volsAtForward } from '../../surface/vol-surface';

/**
 * In asinh of at-the-money deviations, from about 20 below the forward to 6 above. Hardly a path goes further, and beyond a
 * network's strikes the exact pricer would take longer than all the paths do.
 */
const NODES = evenGrid(-3.7, 2.5, 32);

type Curve = (k: number) => number;

function curveThrough(deviation: number, values: Float64Array): Curve {
  const known = [...NODES.keys()].filter((node) => Number.isFinite(values[node]));
  if (known.length === 0) return () => NaN;
  const places = known.map((node) => NODES[node]);
  const spline = createInterpolatorWithFallback(
    'cubic',
    places,
    known.map((node) => values[node]),
  );
  return (k) => spline(Math.min(places.at(-1)!, Math.max(places[0], Math.asinh(k / deviation))));
}

/** Asks `price` once for each expiry, at strikes that `vols` sets the scale of. Beyond them it is flat. */
export function tabulated(price: VolPricer, vols = price): VolPricer {
  const curves = new Map<number, Promise<Curve>>();
  async function tabulate(expiries: readonly number[]): Promise<Curve[]> {
    const deviations = (await volsAtForward(vols, expiries)).map((vol, i) => vol * Math.sqrt(expiries[i]));
    const strips = expiries.map((T, i) => ({ T, logMoneyness: NODES.map((x) => (deviations[i] || 0) * Math.sinh(x)) }));
    return (await price(strips)).map((values, i) => curveThrough(deviations[i], values));
  }
  return (strips) => {
    if (strips.every(({ logMoneyness }) => logMoneyness.length === 1 && logMoneyness[0] === 0)) return price(strips);
    const unknown = [...new Set(strips.map(({ T }) => T))].filter((T) => !curves.has(T));
    const made = unknown.length > 0 ? tabulate(unknown) : undefined;
    unknown.forEach((T, i) =>
      curves.set(
        T,
        made!.then((found) => found[i]),
      ),
    );
    return Promise.all(strips.map(async ({ T, logMoneyness }) => logMoneyness.map(await curves.get(T)!)));
  };
}

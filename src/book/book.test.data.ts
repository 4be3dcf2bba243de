/** Markets for the book's tests. */
import { YEAR_MS } from '../market/instants';
import { loadNetwork } from '../node/load';
import { surfaceOfVariance } from '../surface/vol-surface';

const EXPIRIES = ['2025-01-07', '2025-02-21', '2025-07-18', '2026-01-06'].map((date) => `${date}T16:00-05:00`);
export const HESTON = { model: 'heston', params: { v0: 0.04, theta: 0.04, kappa: 2, sigma: 0.5, rho: -0.7 } };

/** Every option has one vol, and every expiry one quote. */
export async function flatPricing({ day = '2025-01-06', spot = 100, vol = 0.25, rate = 0.05, q = 0.01, ...rest } = {}) {
  const quoteTime = `${day}T16:00-05:00`;
  const slices = EXPIRIES.flatMap((date) => {
    const expiry = date.startsWith('2025-07') ? date.replace('-05:00', '-04:00') : date;
    const T = (Date.parse(expiry) - Date.parse(quoteTime)) / YEAR_MS;
    const [strikes, bid, mid, ask] = [100, vol - 0.01, vol, vol + 0.01].map((value) => Float64Array.of(value));
    const carry = { forward: spot * Math.exp((rate - q) * T), discount: Math.exp(-rate * T) };
    return T > 0 ? { T, expiry, ...carry, strikes, bid, mid, ask } : [];
  });
  const network = await loadNetwork('heston');
  return {
    market: { underlying: 'XYZ', quoteTime, spot, slices, ...rest },
    surface: surfaceOfVariance(async (Ts) => Ts.map((T) => () => ({ value: vol * vol * T, slope: 0, curvature: 0 }))),
    network,
    setting: { ...HESTON, curve: network.model.ownCurve(HESTON.params) },
  };
}

import { defineModel } from '../define';
import { INPUTS } from './inputs';
import { LEARNED_VIX } from './learned-vix';
import { PARAMETERS } from './parameters';
import { startsFromPast } from './past-trend';
import { priceOnPaths } from './price';
import { processAt } from './process';

/**
 * Guyon and Lekeufack's four-factor model, with Gazzani and Guyon's term for rallies, scaled to the forward variance curve:
 *
 *     V = ξ(t) a² / E[a²],  where a = min(10, |base + trend R + activity √A + rally max(R, 0)²|).
 *
 * The trend R and the activity A each mix a fast and a slow factor. With λ a factor's rate, dRᵢ = λ (a dW − Rᵢ dt) and
 * dAᵢ = λ (a² − Aᵢ) dt, where W is the spot's own motion. The trends start at their parameters, and the activities at 1.
 */
export const pathDependent = defineModel({
  id: 'pdv',
  label: 'Path-dependent vol',
  parameters: PARAMETERS,
  inputs: INPUTS,
  limits: { deviation: 2, zMin: -16, zMax: 6 },
  shapePowers: [1, 0.5],
  impliedByPast: startsFromPast,
  leading: 4,
  priorShare: 0.035,
  exact: priceOnPaths,
  variance: processAt,
  learnedVix: LEARNED_VIX,
});

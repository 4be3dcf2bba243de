import { InputError } from '../../errors';
import type { Surface } from '../../market/surface';
import type { Network } from '../../network/network';
import { prepareExpiries } from '../quotes/expiry-quotes';
import { Problem } from '../problem';
import { planSearch } from './search';
import type { Point } from './space';

const TOLERANCE = 1e-3;

/**
 * The model near the quotes, in a few milliseconds: one loose descent on the network, with a stepped curve. It gives
 * the smiles' shapes, not parameters to report. If the network can price nothing there, it returns the start.
 */
export async function roughFit(network: Network, surface: Surface): Promise<Point> {
  const expiries = prepareExpiries(surface);
  const problem = new Problem(network.model, network, expiries, {});
  problem.weigh();
  const { space, starts } = await planSearch(problem, { curve: 'piecewise' });
  try {
    return space.decode((await problem.solve(space, starts, TOLERANCE)).point);
  } catch (error) {
    if (error instanceof InputError) return starts[0];
    throw error;
  }
}

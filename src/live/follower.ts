import type { Market } from '../market/surface';
import { SHAPE_MODEL } from '../marks/mark';
import type { LoadNetwork } from '../network/loader';
import { follow, type Followed, type FollowOptions } from './follow';

export type Answer = Pick<Followed, 'marks' | 'fit'>;
export type Follower = (model: string, market: Market, options: FollowOptions) => Promise<Answer>;

/** Marks and fits one market after another, each from the last. After a failure it starts afresh. */
export function follower(loadNetwork: LoadNetwork): Follower {
  let last: Followed | undefined;
  return async (model, market, options) => {
    const networks = { model: await loadNetwork(model), shape: await loadNetwork(SHAPE_MODEL) };
    const before = last;
    last = undefined;
    last = await follow(networks, market, options, before);
    return { marks: last.marks, fit: last.fit };
  };
}

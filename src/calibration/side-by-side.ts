import { tensorHost } from '../math/tensor-host';

/** Fits in flight on a GPU. More would hold more memory and gain nothing. */
const MOST_AT_ONCE = 256;

/** Runs a fit for each item: on a GPU many at once, which lets them share its passes, and else one after another. */
export async function sideBySide<Item, Result>(
  items: readonly Item[],
  fit: (item: Item, index: number) => Promise<Result>,
): Promise<Result[]> {
  const results = new Array<Result>(items.length);
  const queue = items.entries();
  const work = async (): Promise<void> => {
    for (const [index, item] of queue) results[index] = await fit(item, index);
  };
  await Promise.all(Array.from({ length: tensorHost().isGpu() ? MOST_AT_ONCE : 1 }, work));
  return results;
}

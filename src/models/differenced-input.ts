import type { Params } from '../math/parameter';
import type { ScaleFreeInput } from './model';

type Range = Pick<ScaleFreeInput, 'min' | 'max' | 'knee'>;

/** An input whose formula is cheap and smooth, so that a difference in each parameter that it `uses` gives its gradient. */
export function input(
  name: string,
  range: Range,
  uses: string,
  value: (params: Params, T: number) => number,
): ScaleFreeInput {
  const names = uses.match(/\w+/g) ?? [];
  return {
    name,
    ...range,
    value,
    gradient(params, T) {
      const [moved, slopes]: Record<string, number>[] = [{ ...params }, {}];
      const here = value(moved, T);
      for (const name of names) {
        moved[name] -= 1e-7;
        slopes[name] = (here - value(moved, T)) / 1e-7;
        moved[name] = params[name];
      }
      return slopes;
    },
  };
}

/** Marks each update on a thread of its own, while the main thread fits the model. */
import { type TenorFigures, tenorFigures } from '../../analytics/tenors';
import { InputError } from '../../errors';
import { type LiveMarks, marksFollower } from '../../live/follow';
import type { Market } from '../../market/surface';
import type { MarkOptions } from '../../marks/mark';
import { marksSurface } from '../../marks/surface';
import { loadNetwork } from '../../node/load';

export interface Task {
  readonly market: Market;
  readonly options: MarkOptions;
}

export interface MarkedUpdate extends LiveMarks {
  readonly tenors: TenorFigures[];
}

/** An error would lose its class between threads, so a fault travels as text. */
export type Reply = MarkedUpdate | Pick<InputError, 'code' | 'message'>;

const markNext = marksFollower(loadNetwork);

export default async function runTask({ market, options }: Task): Promise<Reply> {
  try {
    const marked = await markNext(market, options);
    return { ...marked, tenors: await tenorFigures(marksSurface(marked.marks)) };
  } catch (error) {
    if (error instanceof InputError) return { code: error.code, message: error.message };
    throw error;
  }
}

/** Takes positions from files and from text. */
import { readPositions } from '../../../book/read';
import { counted } from '../../format';
import { messageOf, tell, warn } from '../../state/notices';
import { addPositions } from '../actions';
import type { Position } from '../../../book/position';

/** It is read on the page, and twenty thousand positions take far less. */
const MAX_BYTES = 5 * 2 ** 20;

async function read(source: File | string): Promise<Position[]> {
  if ((typeof source === 'string' ? source.length : source.size) > MAX_BYTES) {
    throw new Error(`It is over the limit of ${MAX_BYTES / 2 ** 20} MB.`);
  }
  return readPositions(typeof source === 'string' ? source : new Uint8Array(await source.arrayBuffer()));
}

function add(positions: readonly Position[]): boolean {
  const isAdded = addPositions(positions);
  if (isAdded) tell('book', `Added ${counted(positions.length, 'position')}.`);
  return isAdded;
}

/** Returns whether they were added. */
export const addFrom = (source: File | string): Promise<boolean> =>
  read(source).then(add, (error) => (warn('book', `Nothing was added. ${messageOf(error)}`), false));

/** For a file that may as well hold quotes. A chain can have a column of positions too, but it is mostly empty. */
export async function addIfPositions(file: File): Promise<boolean> {
  const positions = await read(file).catch(() => []);
  const isBook = positions.filter(({ quantity }) => quantity).length > positions.length / 2;
  if (isBook) add(positions);
  return isBook;
}

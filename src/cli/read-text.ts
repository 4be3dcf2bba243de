import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../errors';

const MAX_BYTES = 200 * 2 ** 20;

export async function readBytes(path: string): Promise<Uint8Array> {
  try {
    if ((await stat(path)).size > MAX_BYTES) throw new Error(`it is over the limit of ${MAX_BYTES / 2 ** 20} MB`);
    return await readFile(path);
  } catch (error) {
    throw new InputError('unreadable-file', `cannot read ${path}: ${(error as Error).message}`);
  }
}

/** A file of cases or of points. */
export const readText = async (path: string): Promise<string> => new TextDecoder().decode(await readBytes(path));

/** Reads the files that a command names. The name `-` stands for standard input. */
import { readFile, stat } from 'node:fs/promises';
import { InputError } from '../errors';

const MAX_MB = 200;

const FILE_FAULTS: Record<string, string> = {
  ENOENT: 'No such file.',
  EISDIR: 'This is a folder, not a file.',
  EACCES: 'No permission to read it.',
};

function checkFileSize(bytes: number): void {
  if (bytes > MAX_MB * 2 ** 20) throw new InputError('too-large', `It is over the limit of ${MAX_MB} MB.`);
}

/** Throws the system's refusal to read a file as an InputError, which does not name the file. */
export function unreadable(error: NodeJS.ErrnoException): never {
  throw error.syscall ? new InputError('unreadable-file', FILE_FAULTS[error.code!] ?? error.message) : error;
}

/** All of a stream. `checkSize` throws as soon as it has grown too large. */
export async function collectBytes(
  stream: AsyncIterable<Uint8Array> | Iterable<Uint8Array>,
  checkSize: (bytes: number) => void,
): Promise<Buffer> {
  const chunks: Uint8Array[] = [];
  let size = 0;
  for await (const chunk of stream) {
    checkSize((size += chunk.length));
    chunks.push(chunk);
  }
  return Buffer.concat(chunks);
}

/** A command may read a file twice, for two of its days, and a stream can be read only once. */
let standardInput: Promise<Uint8Array> | undefined;

/** Its errors do not name the file. */
export async function loadBytes(path: string, checkSize: (bytes: number) => void): Promise<Uint8Array> {
  if (path !== '-') {
    checkSize((await stat(path).catch(unreadable)).size);
    return readFile(path).catch(unreadable);
  }
  return (standardInput ??= collectBytes(process.stdin, checkSize).catch(unreadable));
}

export async function readBytes(path: string): Promise<Uint8Array> {
  return loadBytes(path, checkFileSize).catch((error: InputError) => {
    throw new InputError(error.code, `cannot read ${path}: ${error.message}`);
  });
}

/** A file of cases or of points. */
export const readText = async (path: string): Promise<string> => new TextDecoder().decode(await readBytes(path));

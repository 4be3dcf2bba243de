/** A file, or a folder's newest quote file, as a live source. Polling works on network drives, where watching does not. */
import { readdir, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { greatest } from 'd3-array';
import { InputError } from '../../errors';
import type { Copy } from '../../live/copies';
import type { PolledSource } from '../../live/poll';
import { checkSize } from '../../quotes/limits';
import { loadBytes, unreadable } from '../read-text';

const FILE_INTERVAL_MS = 25;
const FOLDER_INTERVAL_MS = 250;

/** It leaves out hidden files, a spreadsheet's lock files, and downloads that are not finished. */
const QUOTE_FILE = /^[^.~].*\.(?:csv|tsv|txt|dat|(?:nd)?jsonl?|xlsx|parquet|zip|gz)$/i;

async function newestIn(folder: string): Promise<string> {
  const paths = (await readdir(folder)).filter((name) => QUOTE_FILE.test(name)).map((name) => join(folder, name));
  const files = await Promise.all(
    paths
      .sort()
      .reverse()
      .map(async (path) => ({ path, stats: await stat(path) })),
  );
  const newest = greatest(files, ({ stats }) => stats.mtimeMs);
  if (!newest) throw new InputError('no-file', 'The folder holds no quote file.');
  return newest.path;
}

export async function diskSource(source: string, intervalMs?: number): Promise<PolledSource> {
  const isFolder = (await stat(source).catch(unreadable)).isDirectory();
  let last: { version: string; copy: Copy } | undefined;
  return {
    intervalMs: intervalMs ?? (isFolder ? FOLDER_INTERVAL_MS : FILE_INTERVAL_MS),
    async look() {
      const path = isFolder ? await newestIn(source).catch(unreadable) : source;
      const { mtimeMs, ctimeMs, size } = await stat(path).catch(unreadable);
      const version = [path, ctimeMs, mtimeMs, size].join();
      if (version !== last?.version)
        last = {
          version,
          copy: { name: basename(path), bytes: await loadBytes(path, checkSize), receivedAt: mtimeMs },
        };
      return last.copy;
    },
  };
}

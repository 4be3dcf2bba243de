/** Writes the vol grids of a command's surfaces. */
import { mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../errors';
import type { GridFormat } from '../../export/files';
import type { Market } from '../../market/surface';
import type { VolPricer } from '../../surface/vol-surface';

export interface ExportFlags {
  readonly export?: string;
  readonly format: GridFormat;
}

export function addExportOptions(command: Command): Command {
  return command
    .option('--export <folder>', 'write vols by strike and date, and by delta and tenor, named after each file')
    .addOption(new Option('--format <format>', 'the format of those files').choices(['csv', 'xlsx']).default('csv'));
}

/** Refuses at once what would end with one file's grids written over another's. */
export function checkExportNames(files: readonly string[], flags: ExportFlags): void {
  const names = files.map((file) => parse(file).name);
  const repeated = flags.export && names.find((name, i) => names.indexOf(name) < i);
  if (repeated) throw new InputError('bad-option', `two files are named ${repeated}: export them to different folders`);
}

/** `price` takes calendar years. */
export async function exportGrids(
  file: string,
  flags: ExportFlags,
  market: Market,
  price: VolPricer,
  source: string,
): Promise<void> {
  if (!flags.export) return;
  const [{ volGrids }, { gridFiles }] = await Promise.all([import('../../export/grids'), import('../../export/files')]);
  for (const [ending, blob] of Object.entries(await gridFiles(await volGrids(market, price, source), flags.format))) {
    const path = join(flags.export, (file === '-' ? 'quotes' : parse(file).name) + ending);
    try {
      await mkdir(flags.export, { recursive: true });
      await writeFile(path, new Uint8Array(await blob.arrayBuffer()));
    } catch (error) {
      throw new InputError('unwritable-file', `cannot write ${path}: ${(error as Error).message}`);
    }
    console.error(`Wrote ${path}`);
  }
}

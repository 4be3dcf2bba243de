/** Writes the vol grids of a command's surfaces. */
import { mkdir, writeFile } from 'node:fs/promises';
import { join, parse } from 'node:path';
import { type Command, Option } from 'commander';
import { InputError } from '../../errors';
import type { GridFormat } from '../../export/files';
import type { Market } from '../../market/surface';
import type { VolSurface } from '../../surface/vol-surface';

export interface ExportFlags {
  readonly export?: string;
  readonly format: GridFormat;
  readonly extrapolate?: boolean;
  readonly usualDeltas?: boolean;
}

export function addExportOptions(command: Command): Command {
  return command
    .option('--export <folder>', 'write vols by strike and date, and by delta and tenor, named after each file')
    .option('--extrapolate', 'fill those files beyond the quotes too')
    .option('--usual-deltas', 'give the table by delta fixed columns: 5, 10, 25 and 50 delta')
    .addOption(new Option('--format <format>', 'the format of those files').choices(['csv', 'xlsx']).default('csv'));
}

/** Refuses at once what would end with one file's grids written over another's. */
export function checkExportNames(files: readonly string[], flags: ExportFlags): void {
  const names = files.map((file) => parse(file).name);
  const repeated = flags.export && names.find((name, i) => names.indexOf(name) < i);
  if (repeated) throw new InputError('bad-option', `two files are named ${repeated}: export them to different folders`);
}

/** The surface takes calendar years. */
export async function exportGrids(
  file: string,
  flags: ExportFlags,
  market: Market,
  { price, quoted }: Pick<VolSurface, 'price' | 'quoted'>,
  source: string,
): Promise<void> {
  if (!flags.export) return;
  const [{ volGrids }, { gridFiles }] = await Promise.all([import('../../export/grids'), import('../../export/files')]);
  const options = { quoted: flags.extrapolate ? undefined : quoted, usualDeltas: flags.usualDeltas };
  const grids = await volGrids(market, price, source, options);
  for (const [ending, blob] of Object.entries(await gridFiles(grids, flags.format))) {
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

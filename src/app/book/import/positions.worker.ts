/** Holds the cells of the last file of positions, so that the user's corrections cost no second parse. */
import { expose } from 'comlink';
import { loadPositionSheet } from '../../../book/read';
import { contentsOf } from '../../../book/read/contents';
import { readLevels } from '../../../book/read/levels';
import { isPositionRole } from '../../../book/read/roles';
import { findPositionTables } from '../../../book/read/tables';
import type { DailyLevel } from '../../../market/levels';
import type { Market } from '../../../market/surface';
import { checkSize } from '../../../quotes/limits';
import type { Sheet } from '../../../quotes/table/sheet';
import { type Mappings, storedRoles } from '../../import/mappings';
import { problemOf } from '../../import/problem';
import { type Corrections, type PositionPreview, previewOf } from './preview';

let sheet: Sheet;

async function bytesOf(file: Blob): Promise<Uint8Array> {
  checkSize(file.size);
  return new Uint8Array(await file.arrayBuffer());
}

function firstPreview(market: Market, mappings: Mappings): PositionPreview {
  const columns = storedRoles(mappings, findPositionTables(sheet).tables[0].headings, isPositionRole);
  return previewOf(sheet, columns ? { columns } : {}, market);
}

const reader = {
  /** Without corrections, the columns are read as the user last set them for this header. */
  async open(file: Blob, market: Market, mappings: Mappings, corrections?: Corrections): Promise<PositionPreview> {
    try {
      sheet = await loadPositionSheet(await bytesOf(file));
      return corrections ? previewOf(sheet, corrections, market) : firstPreview(market, mappings);
    } catch (error) {
      return { options: {}, problem: problemOf(error) };
    }
  },

  revise: (corrections: Corrections, market: Market): PositionPreview => previewOf(sheet, corrections, market),

  contentsOf: (file: Blob): Promise<ReturnType<typeof contentsOf>> =>
    bytesOf(file)
      .then(loadPositionSheet)
      .then(contentsOf, () => undefined),

  levels: async (file: Blob): Promise<DailyLevel[]> => readLevels(await bytesOf(file)),
};

export type PositionReader = typeof reader;
expose(reader);

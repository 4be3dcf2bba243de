/** Holds one file's cells, so that the user's corrections cost no second parse. */
import { expose } from 'comlink';
import { checkSize } from '../../quotes/limits';
import type { QuoteOptions } from '../../quotes/options';
import { loadSheet, type Progress, type Sheet } from '../../quotes/table/sheet';
import { findTables } from '../../quotes/table/tables';
import { type Mappings, mappingFor } from './mappings';
import { type Preview, previewOf } from './preview';
import { problemOf } from './problem';
import { type FileSnapshots, readAll, type Source } from './snapshots';
import { templateText } from './template';

/** About this share of the time goes on splitting the file into cells. */
const SPLITTING = 0.5;

const PRACTICE_DENSITY = 100;

let name: string;
let sheet: Sheet;

const reader = {
  async open(file: File, mappings: Mappings, onProgress: Progress, options?: QuoteOptions): Promise<Preview> {
    try {
      name = file.name;
      checkSize(file.size);
      sheet = await loadSheet(new Uint8Array(await file.arrayBuffer()), (share) => onProgress(SPLITTING * share));
      if (options) return previewOf(name, sheet, options);
      const tables = findTables(sheet.rows, {});
      onProgress((1 + SPLITTING) / 2);
      const mapping = mappingFor(mappings, tables.main.headings);
      return previewOf(name, sheet, mapping, mapping.columns ? undefined : tables);
    } catch (error) {
      return { options: {}, problem: problemOf(error) };
    }
  },

  async practise(): Promise<void> {
    previewOf('', await loadSheet(templateText(PRACTICE_DENSITY)), {});
  },

  revise: (options: QuoteOptions): Preview => previewOf(name, sheet, options),

  readAll: (options: QuoteOptions, corrected: readonly Source[], onProgress: Progress): FileSnapshots =>
    readAll(name, sheet, options, corrected, onProgress),
};

export type Reader = typeof reader;
expose(reader);

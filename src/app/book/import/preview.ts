/** What the reader makes of a file of positions, in a form that can leave its worker. */
import { findLayouts, type Layouts, noPositions, readLayouts } from '../../../book/read';
import type { PositionOptions, PositionReading } from '../../../book/read/reading';
import type { PositionRole } from '../../../book/read/roles';
import type { Market } from '../../../market/surface';
import type { Sheet } from '../../../quotes/table/sheet';
import type { RoledTable } from '../../import/ColumnRoles';
import { type Problem, problemOf } from '../../import/problem';

export type Corrections = Omit<PositionOptions, 'market'>;

/** It has positions or a problem, and the table as far as one was found. */
export interface PositionPreview {
  readonly options: Corrections;
  readonly table?: RoledTable<PositionRole>;
  readonly reading?: PositionReading;
  readonly problem?: Problem;
}

const SAMPLE_ROWS = 5;

function tableOf({ tables: [{ headings, columns, lines }] }: Layouts): RoledTable<PositionRole> {
  return {
    headings,
    roles: columns.map(({ role }) => role),
    rows: lines.slice(0, SAMPLE_ROWS).map(({ cells }) => cells),
  };
}

export function previewOf(sheet: Sheet, options: Corrections, market: Market): PositionPreview {
  let table: PositionPreview['table'];
  try {
    const layouts = findLayouts(sheet, options);
    table = tableOf(layouts);
    const reading = readLayouts(sheet, layouts, { ...options, market });
    const problem = reading.positions.length > 0 ? undefined : problemOf(noPositions(reading, { market }));
    return { options, table, reading, problem };
  } catch (error) {
    return { options, table, problem: problemOf(error) };
  }
}

/** A Parquet file's columns as a table of text, which is then understood as any other table is. */
import { sum } from 'd3-array';
import { parquetMetadata, parquetRead, parquetSchema, type SchemaElement } from 'hyparquet';
import { compressors } from 'hyparquet-compressors';
import { InputError } from '../../errors';
import { checkCells, checkUnpackedSize } from '../limits';
import type { Row } from './row';

/** A 32-bit float holds this many digits. More would turn a strike of 102.1 into 102.099998. */
const FLOAT_DIGITS = 7;

/** A time stamp is a moment in UTC, or else a time on the clock of some zone that the file does not name. */
function timeText(time: Date, { logical_type: type, converted_type: oldType }: SchemaElement): string {
  const text = time.toJSON() ?? '';
  const isMoment = type?.type === 'TIMESTAMP' ? type.isAdjustedToUTC : oldType !== 'DATE' && type?.type !== 'DATE';
  return isMoment ? text.replace('.000', '') : text.replace(/(?:T00:00:00)?(?:\.000)?Z/, '');
}

const PER_MILLISECOND = { MILLIS: 1, MICROS: 1e3, NANOS: 1e6 };

function cellText(value: unknown, column: SchemaElement): string {
  const { type, logical_type: meaning } = column;
  if (value === null || value === undefined) return '';
  if (value instanceof Date) return timeText(value, column);
  if (meaning?.type === 'TIME') return new Date(Number(value) / PER_MILLISECOND[meaning.unit]).toJSON().slice(11, 19);
  if (type === 'FLOAT') return String(+Number(value).toPrecision(FLOAT_DIGITS));
  // A list or a record is no cell of a table. Its column keeps its heading, and shows as empty.
  return typeof value === 'object' ? '' : String(value);
}

export async function parquetRows(bytes: Uint8Array): Promise<Row[]> {
  try {
    const file = new Uint8Array(bytes).buffer;
    const metadata = parquetMetadata(file);
    const columns = parquetSchema(metadata).children.map(({ element }) => element);
    checkCells(Number(metadata.num_rows), columns.length);
    checkUnpackedSize(sum(metadata.row_groups, (group) => Number(group.total_byte_size)));
    let records: unknown[][] = [];
    await parquetRead({ file, metadata, compressors, onComplete: (all) => (records = all) });
    const rows = records.map((record) => columns.map((column, i) => cellText(record[i], column)));
    return [columns.map(({ name }) => name), ...rows];
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError('damaged-parquet', `The Parquet file is damaged or cut short (${(error as Error).message}).`);
  }
}

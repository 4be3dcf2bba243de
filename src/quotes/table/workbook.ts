import readWorkbook from 'read-excel-file/universal';
import { InputError } from '../../errors';
import { checkRows } from '../limits';
import type { Row } from './row';

function cellText(value: unknown): string {
  if (!(value instanceof Date)) return String(value ?? '');
  if (Number.isNaN(value.getTime())) return '';
  // A workbook's times have no zone, and their binary fractions land just short of the second.
  const text = new Date(Math.round(value.getTime() / 1000) * 1000).toISOString().slice(0, 19);
  return value.getUTCFullYear() <= 1904 ? text.slice(11) : text.replace('T00:00:00', '').replace('T', ' ');
}

/** Every sheet, one under another. Where there are several, each has its name as a title: it may say "Puts". */
export async function workbookRows(bytes: Uint8Array): Promise<Row[]> {
  try {
    // A sheet that is a chart has no data at all.
    const sheets = (await readWorkbook(bytes.slice().buffer)).filter(({ data }) => data?.length > 0);
    checkRows(sheets.reduce((count, { data }) => count + data.length, 0));
    return sheets.flatMap(({ sheet, data }) =>
      (sheets.length > 1 ? [[sheet], ...data] : data).map((row) => row.map(cellText)),
    );
  } catch (error) {
    if (error instanceof InputError) throw error;
    throw new InputError('damaged-workbook', `The workbook is damaged or cut short (${(error as Error).message}).`);
  }
}

import { legacyHookDecode } from '@exodus/bytes/encoding-lite.js';
import Papa from 'papaparse';
import { InputError } from '../../errors';
import { isNumber } from '../cells/numbers';
import { checkColumns, checkRows, checkSize } from '../limits';
import { headingScore } from './headers';
import { parseJson, quoteRowsOfJson, rowsOfLists } from './json';
import type { Row } from './row';

/** A file's cells as text. */
export interface Sheet {
  readonly rows: readonly Row[];
  /** Absent for a workbook and for JSON. */
  readonly delimiter?: string;
  readonly isWorkbook?: boolean;
  /** Whether the text ends within a row. The cell that may be incomplete is then left out. */
  readonly isCutOff?: boolean;
  /** The files of an archive, each with the index of its first row. */
  readonly members?: readonly { readonly name: string; readonly firstRow: number }[];
}

/** Called with the share of the work that is done. */
export type Progress = (share: number) => void;

/** What a file is expected to hold, as far as splitting it into cells depends on that. */
export interface Subject {
  /** How many fields a row names, if it could be a header. */
  headingScore(row: Row): number;
  rowsOfJson(root: unknown): Row[];
  /** Whether programs write its rows, all alike, so that a last number with too few digits was cut. */
  readonly isEven?: boolean;
  /** For text that goes on from an earlier part, and so has no header to show it. */
  readonly delimiter?: string;
}

const QUOTES: Subject = { headingScore, rowsOfJson: quoteRowsOfJson, isEven: true };

const DELIMITERS = [',', '\t', ';', '|'];
const OPENING = 1 << 16;
const CHUNK = 1 << 21;

/** A comment or a code fence before it is no JSON, but the error should say that much. */
const JSON_OPENING = /^(?:(?:\/\/|#|```).*\n)?\s*(?:\[\s*)?(?:\{\s*["}]|\[\s*["\d[])/;
const OTHER_FORMATS: readonly (readonly [RegExp, string])[] = [
  [/^\s*<(?:\?xml|!doctype|html|table)/i, 'HTML or XML'],
  [/^%PDF/, 'a PDF'],
  [/^[^\0]{0,64}\0/, 'in a binary format, such as xls'],
];

/** The delimiter under which a header shows. Counting marks would be misled by titles and decimal commas. */
function chooseDelimiter(text: string, { headingScore }: Subject): string {
  const opening = text.slice(0, OPENING);
  const scores = DELIMITERS.map((delimiter) => {
    if (!opening.includes(delimiter)) return -1;
    const rows = Papa.parse<string[]>(opening, { delimiter, preview: 200 }).data;
    const wideRows = rows.filter((row) => row.length > 2).length;
    // Where no header shows, a tab or a semicolon on most lines is there for no other reason.
    return Math.max(...rows.map(headingScore)) + (wideRows / rows.length) ** 2 * (delimiter === ',' ? 0.3 : 0.9);
  });
  return DELIMITERS[scores.indexOf(Math.max(...scores))];
}

/** A stray quotation mark pairs up with the next one, and the rows between them become one cell. */
function checkQuotationMarks(rows: readonly Row[], delimiter: string): void {
  const holdsRows = (cell: string) =>
    cell.includes('\n') && cell.split(delimiter, 1000).filter(isNumber).length + Number(cell.includes('"')) > 1;
  const at = rows.findIndex((row) => row.some(holdsRows));
  if (at < 0) return;
  const message = `Row ${at + 1} has a stray quotation mark, which makes one cell of the rows that follow it.`;
  throw new InputError('unclosed-quote', message);
}

/** Whether the last row opens as the rows before it do, and stops short of their common width. A footer opens otherwise. */
function stopsShort(rows: readonly Row[]): boolean {
  const [last, ...before] = rows.slice(-10).reverse();
  const goesOn = (row: Row): boolean =>
    row.length === before[0].length && row.slice(last.length).join('').trim() !== '';
  if (before.length < 3 || !before.every(goesOn)) return false;
  const shapeOf = (row: Row): string => row.join(' ').slice(0, 3).replace(/\d/g, '0');
  return shapeOf(last).trim() !== '' && before.some((row) => shapeOf(row).startsWith(shapeOf(last)));
}

/** The rows whose last cells must agree in form, before one that falls short of it is taken to be cut. */
const EVEN_ROWS = 12;

/** Whether the last cell stops short of the digits that all those above it have. */
function endsWithinCell(rows: readonly Row[]): boolean {
  const last = rows.at(-1) ?? [];
  const above = rows.slice(-1 - 4 * EVEN_ROWS, -1).filter((row) => row.length === last.length && isNumber(row.at(-1)!));
  if (last.length < 3 || above.length < EVEN_ROWS || rows.slice(-EVEN_ROWS, -1).some((row) => !above.includes(row)))
    return false;
  const cell = last.at(-1)!;
  const cells = above.map((row) => row.at(-1)!);
  if (!/^-?[\d.,]*$/.test(cell) || last.slice(0, -1).join('') === '') return false;
  const decimalsOf = (text: string): number => /[.,](\d+)$/.exec(text)?.[1].length ?? 0;
  const isShortOf = (each: string): boolean =>
    decimalsOf(each) === decimalsOf(cells[0]) && decimalsOf(cell) < decimalsOf(each);
  return cells.every(isShortOf) || cells.every((each) => each === cells[0] && each !== cell && each.startsWith(cell));
}

function splitText(raw: string, subject: Subject, onProgress?: Progress): Sheet {
  const format = OTHER_FORMATS.find(([opening]) => opening.test(raw.slice(0, OPENING)))?.[1];
  if (format)
    throw new InputError('unsupported-format', `The file is ${format}. Save the table as CSV, xlsx, Parquet or JSON.`);
  // Files joined from several sources mix line ends and repeat the byte-order mark.
  const text = raw.replace(/\r+\n?/g, '\n').replaceAll('\uFEFF', '');
  if (JSON_OPENING.test(text.slice(0, OPENING))) {
    const root = parseJson(text);
    return { rows: rowsOfLists(root) ?? subject.rowsOfJson(root) };
  }
  let lines = 0;
  for (let at = text.indexOf('\n'); at >= 0; at = text.indexOf('\n', at + 1)) checkRows(++lines);

  const delimiter = subject.delimiter ?? chooseDelimiter(text, subject);
  const rows: Row[] = [];
  Papa.parse<string[]>(text, {
    delimiter,
    newline: '\n',
    chunkSize: CHUNK,
    chunk: ({ data, errors, meta }: Papa.ParseResult<string[]>) => {
      const unclosed = errors.find((error) => error.code === 'MissingQuotes');
      if (unclosed) {
        const row = rows.length + (unclosed.row ?? 0) + 1;
        throw new InputError('unclosed-quote', `Row ${row} opens a quotation mark that is never closed.`);
      }
      for (const row of data) {
        checkColumns(row.length);
        rows.push(row);
      }
      onProgress?.(meta.cursor / text.length);
    },
    complete: () => undefined,
  });
  if (rows.length <= lines) checkQuotationMarks(rows, delimiter);
  const isCutOff = stopsShort(rows) || (subject.isEven && !text.endsWith('\n') && endsWithinCell(rows));
  if (!isCutOff) return { rows, delimiter };
  return { rows: rows.with(-1, rows.at(-1)!.slice(0, -1)), delimiter, isCutOff };
}

/** One batch of a table of quotes that keeps coming. */
export const splitBatch = (text: string, delimiter?: string): Sheet => splitText(text, { ...QUOTES, delimiter });

const isParquet = (bytes: Uint8Array) => legacyHookDecode(bytes.subarray(0, 4)) === 'PAR1';
const isZip = (bytes: Uint8Array) => bytes[0] === 0x50 && bytes[1] === 0x4b && bytes[2] < 0x10;

/** The files of an archive stand one under another, as the sheets of a workbook do. */
async function loadZip(bytes: Uint8Array, subject: Subject, isMember: boolean): Promise<Sheet> {
  const members = (await import('./archives')).unzip(bytes);
  if (!members) return { rows: await (await import('./workbook')).workbookRows(bytes), isWorkbook: true };
  if (isMember) throw new InputError('unsupported-format', 'The archive holds another archive. Unpack it first.');
  const rows: Row[] = [];
  const starts: { name: string; firstRow: number }[] = [];
  let delimiter: string | undefined;
  let isCutOff: boolean | undefined;
  for (const { name, bytes } of members) {
    starts.push({ name, firstRow: rows.length });
    const sheet = isZip(bytes) ? await loadZip(bytes, subject, true) : splitText(legacyHookDecode(bytes), subject);
    checkRows(rows.length + sheet.rows.length);
    // A name may tell calls from puts. A date in it is no more the quote date than that of any other file name.
    const title = name.match(/(?<![a-z])(?:call|put)s?(?![a-z])/gi);
    if (title) rows.push(title);
    for (const row of sheet.rows) rows.push(row);
    delimiter ??= sheet.delimiter;
    isCutOff ||= sheet.isCutOff;
  }
  return { rows, delimiter, isCutOff, members: starts };
}

export async function loadSheet(input: Uint8Array | string, onProgress?: Progress, subject = QUOTES): Promise<Sheet> {
  checkSize(input.length);
  if (typeof input === 'string') return splitText(input, subject, onProgress);
  const bytes = input[0] === 0x1f && input[1] === 0x8b ? await (await import('./archives')).gunzip(input) : input;
  if (isParquet(bytes)) return { rows: await (await import('./parquet')).parquetRows(bytes) };
  return isZip(bytes) ? loadZip(bytes, subject, false) : splitText(legacyHookDecode(bytes), subject, onProgress);
}

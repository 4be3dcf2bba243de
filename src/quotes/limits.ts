import { InputError } from '../errors';

const MAX_MB = 150;
export const MAX_BYTES = MAX_MB * 1e6;
const MAX_WORKBOOK_MB = 400;
const MAX_ROWS = 2_000_000;

const MAX_COLUMNS = 16_384;
const MAX_MEMBERS = 2000;
const MAX_NODES = 5_000_000;
const MAX_DEPTH = 20;
const MAX_FIELDS = 500;
const MAX_CELLS = 50_000_000;
const MAX_QUOTES = 2_500_000;

function refuse(cause: string): never {
  throw new InputError('too-large', `${cause}. Split it by day or by underlying.`);
}

/** Call it with a file's size before loading the file. */
export function checkSize(bytes: number): void {
  if (bytes > MAX_BYTES) refuse(`The file is ${Math.ceil(bytes / 1e6)} MB and the limit is ${MAX_MB} MB`);
}

/** A workbook's markup takes more room than its cells, so it may unpack to more than other archives. */
export function checkUnpackedSize(bytes: number, isWorkbook = false): void {
  const limit = isWorkbook ? MAX_WORKBOOK_MB : MAX_MB;
  if (bytes > limit * 1e6) refuse(`The file unpacks to more than the limit of ${limit} MB`);
}

export function checkMembers(files: number): void {
  if (files > MAX_MEMBERS) refuse(`The archive has more than the limit of ${MAX_MEMBERS} files`);
}

export function checkRows(rows: number): void {
  if (rows > MAX_ROWS) refuse(`The file has more than the limit of ${MAX_ROWS / 1e6} million rows`);
}

/** A row of a matrix holds many quotes, so the limit on rows does not bound them. */
export function checkQuotes(quotes: number): void {
  if (quotes > MAX_QUOTES) {
    throw new InputError('too-large', `One day has more than the limit of ${MAX_QUOTES / 1e6} million quotes.`);
  }
}

export function checkNodes(nodes: number): void {
  if (nodes > MAX_NODES) refuse(`The JSON has more than the limit of ${MAX_NODES / 1e6} million objects and lists`);
}

export function checkDepth(depth: number): void {
  if (depth > MAX_DEPTH) throw new InputError('too-large', `The JSON is nested more than ${MAX_DEPTH} deep.`);
}

/** JSON repeats a parent's fields in each of its records, so the size of the file does not bound the table. */
export function checkRecords(records: number, fields: number): void {
  checkRows(records);
  if (fields > MAX_FIELDS)
    throw new InputError('too-large', `The JSON has more than the limit of ${MAX_FIELDS} fields.`);
  if (records * fields > MAX_CELLS) refuse(`The JSON makes more than the limit of ${MAX_CELLS / 1e6} million cells`);
}

/** Parquet packs repeated values so tightly that the size of the file does not bound the table. */
export function checkCells(rows: number, columns: number): void {
  checkRows(rows);
  checkColumns(columns);
  if (rows * columns > MAX_CELLS) refuse(`The file has more than the limit of ${MAX_CELLS / 1e6} million cells`);
}

export function checkColumns(columns: number): void {
  if (columns > MAX_COLUMNS) {
    throw new InputError('too-large', `A row has ${columns} cells and the limit is ${MAX_COLUMNS}.`);
  }
}

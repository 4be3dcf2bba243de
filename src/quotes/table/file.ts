import { InputError } from '../../errors';
import { UnclearError } from '../errors';
import type { QuoteOptions } from '../options';
import { type Conventions, findConventions } from './conventions';
import { checkColumnNames, hasField, listHeadings } from './layout';
import { STRIKE_FIELDS, TERM_FIELDS, UNIT_FIELDS } from './roles';
import type { Sheet } from './sheet';
import type { Tables } from './tables';
import { type Facts, readTitles } from './titles';

/** A sheet whose tables, spelling and titles are understood. */
export interface QuoteFile {
  readonly sheet: Sheet;
  readonly tables: Tables;
  readonly conventions: Conventions;
  /** For each section. */
  readonly facts: readonly Facts[];
}

/** Some of our own exports have strikes with prices or vols, and are no quotes all the same. */
function checkIsQuotes({ main: { headings, roles }, sections }: Tables): void {
  const captions = [...(sections[0]?.titles.slice(-5) ?? []), headings.slice(0, 1)].join(' ');
  if (roles.includes('matrix') && (headings.includes('clock_T') || /local.?vol/i.test(captions))) {
    throw new InputError('not-quotes', 'The file is a grid of local vols, which are not implied vols.');
  }
  if (['kind', 'quantity', 'fault'].every((name) => headings.includes(name))) {
    throw new InputError('not-quotes', 'The file is a book of positions, and no table of quotes.');
  }
}

function checkRoles({ main, sections }: Tables, options: QuoteOptions): void {
  checkColumnNames(main.headings, options.columns);
  const missing = [
    ...(hasField(main, ...STRIKE_FIELDS) ? [] : ['the strike (role "strike" or "contract")']),
    ...(main.quoting ? [] : ['the prices or vols (roles "bid" and "ask", "mid", or "iv")']),
  ];
  if (missing.length > 0) {
    throw new UnclearError(
      'missing-column',
      `Found no column for ${missing.join(' or for ')}. ${listHeadings(main.headings)}`,
      'columns',
    );
  }
  if (sections.length === 0) throw new InputError('no-table', 'The table has a header but no rows of quotes.');
}

/** Sparse columns are merged cells, or a value written only where it changes. */
function fillDown(sheet: Sheet, { sections }: Tables): Sheet {
  const { rows } = sheet;
  let filled: (readonly string[])[] | undefined;
  for (const { layout, rows: body } of sections) {
    for (const field of ['date', 'expiry', ...UNIT_FIELDS, 'type', 'underlying', 'root'] as const) {
      const column = layout.legs[0].columns[field];
      if (column === undefined) continue;
      const isEmpty = (at: number) => !rows[at][column]?.trim();
      const opening = body.slice(0, 200);
      if (opening.filter(isEmpty).length < opening.length / 2) continue;
      filled ??= [...rows];
      for (let i = 1; i < body.length; i++) {
        if (isEmpty(body[i]))
          filled[body[i]] = Object.assign([...filled[body[i]]], { [column]: filled[body[i - 1]][column] });
      }
    }
  }
  return { ...sheet, rows: filled ?? rows };
}

export function understand(raw: Sheet, tables: Tables, options: QuoteOptions): QuoteFile {
  checkIsQuotes(tables);
  checkRoles(tables, options);
  const sheet = fillDown(raw, tables);
  const conventions = findConventions(sheet, tables, options);
  const facts = readTitles(sheet.rows, tables, conventions, options);
  const undated = tables.sections.filter(({ layout }, i) => !hasField(layout, ...TERM_FIELDS) && !facts[i].expiry);
  if (undated.length === tables.sections.length && !options.expiry) {
    const message = `Found no expiry: no column has the role "expiry", "years", "months", "weeks" or "days". ${listHeadings(tables.main.headings)}`;
    throw new UnclearError('no-expiry', message, 'expiry');
  }
  if (options.expiry && hasField(tables.main, ...TERM_FIELDS)) {
    throw new InputError('own-expiries', 'An expiry is given, but the file has its own.');
  }
  return { sheet, tables, conventions, facts };
}

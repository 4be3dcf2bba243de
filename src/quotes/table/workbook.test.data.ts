/** Workbooks in the XML that Excel saves, with the features that a plain table writer leaves out. */
import { strToU8, zipSync } from 'fflate';

const MAIN = 'http://schemas.openxmlformats.org/spreadsheetml/2006/main';
const RELATIONS = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';

/** Excel's own formats by their numbers, and others by their codes. A cell's style is its format's place here. */
const FORMATS = {
  general: 0,
  date: 14,
  percent: 10,
  longDate: '[$-409]d\\-mmm\\-yy;@',
  moment: 'yyyy\\-mm\\-dd\\ hh:mm',
  accounting: '_(&quot;$&quot;* #,##0.00_);_(&quot;$&quot;* \\(#,##0.00\\);_(&quot;$&quot;* &quot;-&quot;??_);_(@_)',
  red: '0.00;[Red]\\-0.00',
  lots: '#,##0&quot; lots&quot;',
};

const formatId = (format, i) => (typeof format === 'number' ? format : 164 + i);
const formats = Object.values(FORMATS);
const STYLES = `<styleSheet xmlns="${MAIN}"><numFmts>${formats
  .map((code, i) => (typeof code === 'string' ? `<numFmt numFmtId="${formatId(code, i)}" formatCode="${code}"/>` : ''))
  .join('')}</numFmts><cellStyleXfs><xf numFmtId="0"/></cellStyleXfs><cellXfs>${formats
  .map((format, i) => `<xf numFmtId="${formatId(format, i)}" xfId="0" applyNumberFormat="1"/>`)
  .join('')}</cellXfs></styleSheet>`;

/**
 * A sheet is `{ name, rows, merges, hiddenRows, state }`, or `{ name, isChart }`. A cell is a number, a text, undefined
 * for none, or an object with `value`, `date`, `runs` of rich text or `error`, and optionally `format` and `formula`.
 */
export function excelFile(sheets, { date1904 = false } = {}) {
  const strings = [];
  const serial = (date) => (Date.parse(`${date}Z`) - Date.parse(date1904 ? '1904-01-01' : '1899-12-30')) / 864e5;
  const cellXml = (cell, at) => {
    const { value, date, runs, error, formula, format = 'general' } = typeof cell === 'object' ? cell : { value: cell };
    const wrap = (type, content) =>
      `<c r="${at}" s="${Object.keys(FORMATS).indexOf(format)}"${type && ` t="${type}"`}>` +
      `${formula ? `<f>${formula}</f>` : ''}${content === undefined ? '' : `<v>${content}</v>`}</c>`;
    const text = (words) => `<t xml:space="preserve">${words}</t>`;
    if (error) return wrap('e', error);
    if (runs) return wrap('s', strings.push(runs.map((run) => `<r><rPr><b/></rPr>${text(run)}</r>`).join('')) - 1);
    if (typeof value !== 'string') return wrap('', date ? serial(date.padEnd(16, 'T00:00')) : value);
    return formula ? wrap('str', value) : wrap('s', strings.push(text(value)) - 1);
  };
  const sheetXml = ({ rows, merges = [], hiddenRows = [] }) =>
    `<worksheet xmlns="${MAIN}"><sheetViews><sheetView workbookViewId="0"><pane ySplit="1" state="frozen"/></sheetView>` +
    `</sheetViews><sheetData>${rows
      .map((row, i) => {
        const cells = row.map((cell, j) =>
          cell === undefined ? '' : cellXml(cell, String.fromCharCode(65 + j) + (i + 1)),
        );
        return row.length
          ? `<row r="${i + 1}"${hiddenRows.includes(i) ? ' hidden="1"' : ''}>${cells.join('')}</row>`
          : '';
      })
      .join(
        '',
      )}</sheetData><mergeCells>${merges.map((ref) => `<mergeCell ref="${ref}"/>`).join('')}</mergeCells></worksheet>`;

  const parts = sheets.map((sheet, i) =>
    sheet.isChart
      ? ['chartsheet', `chartsheets/sheet${i + 1}.xml`, `<chartsheet xmlns="${MAIN}"/>`]
      : ['worksheet', `worksheets/sheet${i + 1}.xml`, sheetXml(sheet)],
  );
  parts.push(
    ['styles', 'styles.xml', STYLES],
    [
      'sharedStrings',
      'sharedStrings.xml',
      `<sst xmlns="${MAIN}">${strings.map((si) => `<si>${si}</si>`).join('')}</sst>`,
    ],
  );
  const files = {
    '[Content_Types].xml': '<Types xmlns="http://schemas.openxmlformats.org/package/2006/content-types"/>',
    'xl/workbook.xml': `<workbook xmlns="${MAIN}" xmlns:r="${RELATIONS}"><workbookPr${date1904 ? ' date1904="1"' : ''}/><sheets>${sheets
      .map(
        ({ name, state = 'visible' }, i) =>
          `<sheet name="${name}" sheetId="${i + 1}" state="${state}" r:id="rId${i}"/>`,
      )
      .join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships xmlns="http://schemas.openxmlformats.org/package/2006/relationships">${parts
      .map(([type, path], i) => `<Relationship Id="rId${i}" Type="${RELATIONS}/${type}" Target="${path}"/>`)
      .join('')}</Relationships>`,
    ...Object.fromEntries(parts.map(([, path, xml]) => [`xl/${path}`, xml])),
  };
  const declared = (xml) => strToU8(`<?xml version="1.0" encoding="UTF-8" standalone="yes"?>\r\n${xml}`);
  return zipSync(Object.fromEntries(Object.entries(files).map(([path, xml]) => [path, declared(xml)])));
}

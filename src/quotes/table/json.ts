/**
 * Turns JSON of any shape into one table. Each member of a list is a row, which also has the fields of the objects
 * around it, such as the quote time. What the columns mean is then worked out as for any other table.
 */
import { InputError } from '../../errors';
import { parseContract } from '../cells/contracts';
import { isDate } from '../cells/dates';
import { isNumber } from '../cells/numbers';
import { checkColumns, checkDepth, checkNodes, checkRecords, checkRows } from '../limits';
import { memoize } from '../statistics';
import { type Field, QUOTE_FIELDS } from './roles';
import type { Row } from './row';
import { meanings } from './vocabulary';
import { isWorkspace } from './workspace';

export type Node = Readonly<Record<string, unknown>>;
type Fields = Map<string, string>;
/** A record, with the field that its key or its list's name gives it. */
type Member = readonly [node: Node, name?: string, value?: string];

const SIDE_KEY = /^(?:(call|ce$)|put|pe$)/i;
const OF_UNDERLYING = /^(?:underl|stock|index|prev)/i;

export const isNode = (value: unknown): value is Node => typeof value === 'object' && value !== null;
const cellText = (value: unknown) => (isNode(value) ? '' : String(value ?? ''));
const means = (name: string, ...fields: readonly Field[]) => meanings(name).some(({ field }) => fields.includes(field));

export function parseJson(text: string): unknown {
  if (isWorkspace(text)) throw new InputError('not-quotes', 'The file is a saved workspace, which only the app opens.');
  let nodes = 0;
  for (const bracket of '{[') {
    for (let at = text.indexOf(bracket); at >= 0; at = text.indexOf(bracket, at + 1)) checkNodes(++nodes);
  }
  try {
    // JSON Lines has a whole value on each line. Python writes NaN where JSON has null.
    const lines = /^(?:\{.*\}|\[.*\])[ \t]*\n\s*[{[]/.test(text) ? `[${text.trim().replace(/\n\s*/g, ',')}]` : text;
    return JSON.parse(
      /NaN|Infinity/.test(lines) ? lines.replace(/(?<=[:,[]\s{0,80})(?:NaN|-?Infinity)(?=\s*[,\]}])/g, 'null') : lines,
    );
  } catch (error) {
    throw new InputError('damaged-json', `The JSON is damaged or cut short (${(error as Error).message}).`);
  }
}

/** Data frames and some vendors write a list for each column, or the names once and then a list for each row. */
export function recordsOfColumns(node: Node, isTable: (names: readonly string[]) => boolean): Node[] | undefined {
  const { columns, data } = node;
  if (Array.isArray(columns) && Array.isArray(data)) {
    checkRecords(data.length, columns.length);
    return data.filter(isNode).map((row) => Object.fromEntries(columns.map((name, i) => [cellText(name), row[i]])));
  }
  const lists = Object.keys(node).filter((name) => {
    const list = node[name];
    return isNode(list) && '0' in list && !isNode(list[0]);
  });
  if (!isTable(lists)) return undefined;
  const keys = Object.keys(node[lists[0]] as Node);
  checkRecords(keys.length, lists.length);
  return keys.map((key) => Object.fromEntries(lists.map((name) => [name, (node[name] as Node)[key]])));
}

/** The field that an object's keys hold, where they are data and not names. */
function fieldOfKey(key: string): string | undefined {
  if (key === '0') return 'row';
  if (parseContract(key)) return 'contract';
  // These are the vaguest names for a strike and an expiry, so that a record's own fields come first.
  return isNumber(key) && +key < 1e6 ? 'x' : isDate(key) ? 'expiries' : undefined;
}

/** JSON that is a list of rows needs no rearranging. */
export function rowsOfLists(root: unknown): Row[] | undefined {
  if (!Array.isArray(root) || !root.every((row) => Array.isArray(row) && !row.some(isNode))) return undefined;
  checkRows(root.length);
  for (const row of root) checkColumns(row.length);
  return root.map((row) => (row.length > 0 ? row.map(cellText) : ['']));
}

export function quoteRowsOfJson(root: unknown): Row[] {
  const keyField = memoize(fieldOfKey);
  const isQuote = memoize((name: string) => means(name, ...QUOTE_FIELDS));
  const nestedName = memoize((group: string) =>
    memoize((key: string) => {
      const path = `${group}.${key}`;
      // A key of one letter means something only within its group.
      return meanings(path).length > 0 || OF_UNDERLYING.test(group) || key.length < 2 ? path : key;
    }),
  );

  /** Gathers an object's own fields with those of the objects in it, and the members of the lists among them. */
  function flatten(node: Node, fields: Fields, members: Member[], depth: number, group = ''): void {
    checkDepth(depth);
    const add = (member: unknown, name?: string, value?: string) =>
      isNode(member) && members.push([member, name, value]);
    if (Array.isArray(node)) return node.forEach((member) => add(member));
    const keys = Object.keys(node);
    const field = keys.length > 0 && isNode(node[keys[0]]) && keyField(keys[0]);
    if (field) return keys.forEach((key) => add(node[key], field, key));

    const nested = keys.filter((key) => {
      const name = group ? nestedName(group)(key) : key;
      if (!isNode(node[key]) && node[key] !== null && !fields.has(name)) fields.set(name, String(node[key]));
      return isNode(node[key]);
    });
    const records = nested.length > 1 && recordsOfColumns(node, (names) => names.length > 2 && names.some(isQuote));
    if (records) return records.forEach((record) => add(record));
    for (const key of nested) {
      const [child, named] = [node[key] as Node, SIDE_KEY.exec(key)];
      if (!named) flatten(child, fields, members, depth + 1, key);
      else members.push([child, 'side', named[1] ? 'call' : 'put']);
    }
  }

  const columns = new Map<string, number>();
  const [quoted, others]: string[][][] = [[], []];
  function withFields(base: readonly string[], fields: Iterable<readonly [string, string]>): string[] {
    const row = base.slice();
    for (const [name, value] of fields) row[columns.get(name) ?? columns.set(name, columns.size).size - 1] = value;
    checkRecords(quoted.length + others.length, columns.size);
    return row;
  }

  function visit([node, name, value]: Member, around: readonly string[], depth: number): void {
    const [fields, members]: [Fields, Member[]] = [new Map(), []];
    flatten(node, fields, members, depth);
    if (name && !fields.has(name)) fields.set(name, value!);
    const hasQuote = [...fields.keys()].some(isQuote);
    // The lists within an option, such as its order book, hold no further options.
    const isOption = () =>
      hasQuote &&
      !members.some(([, field]) => field === 'side') &&
      [...fields].some(([key, cell]) => (means(key, 'strike') && isNumber(cell)) || parseContract(cell));
    if (members.length === 0 || isOption()) {
      // An option whose prices are all null is still counted, as dropped.
      const isEmpty = () => Object.keys(node).some((key) => node[key] === null && isQuote(key));
      (hasQuote || isEmpty() ? quoted : others).push(withFields(around, fields));
      return;
    }
    let inherited = withFields(around, inheritedFrom(fields));
    for (const member of members) {
      // Nasdaq heads each expiry's rows with a row of its own.
      const { expirygroup } = member[0];
      if (expirygroup) inherited = withFields(inherited, [['expiry', cellText(expirygroup)]]);
      else visit(member, inherited, depth + 1);
    }
  }

  /** The prices around a list of options are the underlying's. */
  function inheritedFrom(fields: Fields): [string, string][] {
    return [...fields]
      .map(([name, value]): [string, string] => [
        isQuote(name) || (/price$/i.test(name) && meanings(name).length === 0) ? `underlying.${name}` : name,
        // Cboe's chain, the one with a 30-day vol, is stamped in UTC without saying so.
        name === 'timestamp' && fields.has('iv30') && /^[\d :-]{19}$/.test(value) ? `${value}Z` : value,
      ])
      .filter(([name]) => meanings(name).length > 0 && !means(name, 'volume'));
  }

  if (isNode(root)) visit([root], [], 0);
  const headings = [...columns.keys()];
  const rows = quoted.length > 0 ? quoted : others;
  for (const row of rows) for (let i = 0; i < headings.length; i++) row[i] ??= '';
  return headings.length > 0 ? [headings, ...rows] : [['{}']];
}

/** Turns JSON into tables: one for each list of records, under the list's name. */
import { group, sort } from 'd3-array';
import { parseSymbol } from '../../quotes/cells/contracts';
import { checkDepth, checkRecords } from '../../quotes/limits';
import { isNode, type Node, recordsOfColumns } from '../../quotes/table/json';
import type { Row } from '../../quotes/table/row';

type Fields = ReadonlyMap<string, string>;

const isList = (value: unknown): value is unknown[] => Array.isArray(value) && !value.some(isNode);
const isContract = (text: string): boolean => parseSymbol(text) !== undefined;

/** `isAmount` tells the field that every record should have, such as a position's quantity. */
export function tablesOfJson(root: unknown, isAmount: (name: string) => boolean): Row[] {
  const records: { title: string; fields: Fields }[] = [];

  /** Gathers an object's fields with those of the objects in it, and returns the records and lists among them. */
  function gather(node: Node, fields: Map<string, string>, depth: number, path = ''): [key: string, node: Node][] {
    checkDepth(depth);
    // An object's own fields come before those of its groups, and so keep their names.
    return sort(Object.entries(node), ([, value]) => isNode(value)).flatMap(([key, value]): [string, Node][] => {
      if (!isNode(value) && isContract(key)) return [[key, { quantity: value }]];
      if (isNode(value) && !isList(value)) {
        const isChild = Array.isArray(value) || Object.keys(value).some(isAmount);
        return isChild ? [[key, value]] : gather(value, fields, depth + 1, `${key}.`);
      }
      const text = isList(value) ? value.join('; ') : String(value ?? '');
      // A field within a group keeps the group's name where it is the underlying's, or its own is taken.
      fields.set(/^underl/i.test(path) || fields.has(key) ? path + key : key, text);
      return [];
    });
  }

  function visit(node: Node, title: string, around: Fields, depth: number): void {
    checkDepth(depth);
    const members = Array.isArray(node)
      ? node
      : recordsOfColumns(node, (names) => names.length > 1 && names.some(isAmount));
    if (members) return members.filter(isNode).forEach((member) => visit(member, title, around, depth + 1));
    const own = new Map<string, string>();
    const children = gather(node, own, depth);
    const fields = new Map([...around, ...own]);
    // The lists within a contract's record are its lots or its fills.
    const isWhole = [...own.keys()].some(isAmount) && [...own.values()].some(isContract);
    if (children.length === 0 || isWhole) {
      records.push({ title, fields });
      return checkRecords(records.length, fields.size);
    }
    // The quantity of a spread multiplies those of its legs, so it must not pass for theirs.
    const inherited = new Map([...fields].map(([name, value]) => [isAmount(name) ? `${name} factor` : name, value]));
    for (const [key, child] of children) {
      if (Array.isArray(child)) visit(child, key, inherited, depth + 1);
      else visit(child, title, new Map([...inherited, [/^[A-Z]/.test(key) ? 'ticker' : 'id', key]]), depth + 1);
    }
  }

  if (isNode(root)) visit(root, '', new Map(), 0);
  return [...group(records, ({ title }) => title)].flatMap(([title, members]) => {
    const headings = [...new Set(members.flatMap(({ fields }) => [...fields.keys()]))];
    checkRecords(members.length, headings.length);
    return [[''], [title], headings, ...members.map(({ fields }) => headings.map((name) => fields.get(name) ?? ''))];
  });
}

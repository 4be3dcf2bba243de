/** A position in a few words, as it was written. */
import { FIELDS, kindOf, listIn, type Position } from './position';

function valueText(name: string, value: NonNullable<Position[string]>): string {
  const holds = FIELDS.get(name)?.holds;
  const single = (item: string | number): string =>
    typeof item === 'string'
      ? item.replace(/T(\d\d:\d\d).*/, (_, time) => (time < '12' ? ' AM' : ''))
      : holds?.startsWith('time')
        ? `${+(365 * item).toFixed(1)}d`
        : String(item);
  if (holds !== 'times' && holds !== 'levels') return single(value as string | number);
  const items = listIn(value);
  return holds === 'times' ? `${items.length} dates to ${single(items.at(-1) ?? '')}` : `${items.length}`;
}

/** Fields that need no name, in the order in which a trader says them. */
const PLAIN = ['symbol', 'underlying', 'expiry', 'strike', 'type', 'knock', 'barrier', 'times'];
const UNSAID = ['kind', 'quantity', 'multiplier', 'note', 'reference'];

export function describePosition(position: Position): string {
  const given = Object.keys(position).filter((name) => String(position[name] ?? '') && !UNSAID.includes(name));
  const product = kindOf(position.kind);
  const label = product?.exercise === 'european' ? undefined : (product?.label ?? position.kind);
  const plain = PLAIN.filter((name) => given.includes(name)).map((name) => valueText(name, position[name]!));
  const named = given
    .filter((name) => !PLAIN.includes(name))
    .map((name) => `${product?.fields[name]?.label?.toLowerCase() ?? name} ${valueText(name, position[name]!)}`);
  return [label, plain.join(' '), ...named, position.note].filter(Boolean).join(' · ');
}

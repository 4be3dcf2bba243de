/** How much a row holds, with its sign. */
import { parseNumber } from '../../../quotes/cells/numbers';
import type { Column } from '../columns';
import { type Draft, quoted } from './draft';
import type { Notes } from './notes';
import { parseYesOrNo } from '../words';

const SIZE_ROLES = ['quantity', 'notional', 'vegaNotional', 'varianceNotional'];

export const quantityOf = ({ fields }: Draft): number => Number(fields.quantity ?? NaN);

export const hasAmount = ({ fields }: Draft): boolean => SIZE_ROLES.some((role) => role in fields);

/** Nets a column of longs against one of shorts. */
function netQuantity(draft: Draft): void {
  const cell = draft.sourceOf('long') ?? draft.sourceOf('short');
  if (!cell) return;
  const long = draft.take('long') ?? 0;
  const short = draft.take('short') ?? 0;
  if (typeof long === 'string' || typeof short === 'string') return draft.refuse(`${quoted(cell)}: expected a number`);
  // Beside a net quantity, they are the day's purchases and sales, unless they are all that tells its sign.
  const net = long - Math.abs(short);
  if (!('quantity' in draft.fields) || draft.fields.quantity === -net) draft.fields.quantity = net;
}

/** Gives the row's amounts the sign that its words say. */
export function applySide(draft: Draft): void {
  netQuantity(draft);
  const { side } = draft.words;
  const role = SIZE_ROLES.find((each) => typeof draft.fields[each] === 'number');
  if (!side || !role) return;
  const amount = draft.fields[role] as number;
  if (side === 'short') draft.fields[role] = -Math.abs(amount);
  else if (amount < 0) draft.refuse(`${role} is ${amount}, but the row says that it is long`);
}

const MARKET_VALUE = /^(?:(?:market|mkt|mark|current|position) ?val(?:ue)?|net liq)\b/i;

/** Where nothing is short, a strange column of two codes may be the side. */
function doubtUnknownSides(drafts: readonly Draft[], columns: readonly Column[], notes: Notes): void {
  const held = drafts.filter(({ aside }) => !aside);
  if (held.some((draft) => draft.words.side || quantityOf(draft) < 0)) return;
  for (const { name, index } of columns.filter(({ role }) => role === 'unknown')) {
    const codes = [...new Set(held.map(({ line }) => line.cells[index]?.trim() ?? ''))];
    if (codes.length === 2 && codes.every((code) => /^\p{L}{1,8}$/u.test(code) && parseYesOrNo(code) === undefined)) {
      notes.doubt(
        held[0],
        `every row was read as long, but ${name} holds ${codes.join(' and ')}, which could be sides`,
      );
    }
  }
}

/** Refuses a long position that the rest of the file shows may be short. */
export function checkSides(drafts: readonly Draft[], columns: readonly Column[], notes: Notes): void {
  doubtUnknownSides(drafts, columns, notes);
  const value = columns.find(({ name }) => MARKET_VALUE.test(name));
  const side = columns.find(({ role }) => role === 'side');
  const namesLongs = drafts.some(({ words }) => words.side === 'long');
  for (const draft of drafts.filter((each) => quantityOf(each) > 0)) {
    const isOption = draft.contract === 'option' || draft.words.type;
    const text = value && draft.line.cells[value.index];
    if (text && isOption && parseNumber(text.trim()) < 0) {
      draft.refuse(`${quoted({ column: value, text })}: that is a short position’s, but the quantity is above 0`);
    }
    if (side && namesLongs && !draft.words.side && isOption && !draft.loose.some(({ column }) => column === side)) {
      draft.refuse(`${side.name} is missing: other rows say whether they are long or short`);
    }
  }
}

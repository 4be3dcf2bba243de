/** The words in a position's cells: buy and sell, call and put, products, knocks, and kinds of row. */
import type { Exercise, Side } from '../../market/surface';
import { remembered } from '../../quotes/cells/remember';
import { kindOf } from '../position';
import type { PositionRole } from './roles';
import { spaced } from './vocabulary';

export interface Words {
  readonly side?: 'long' | 'short';
  readonly type?: Side;
  /** A name that `kindOf` knows. */
  readonly kind?: string;
  readonly exercise?: Exercise;
  readonly direction?: 'up' | 'down';
  readonly knock?: 'in' | 'out';
  readonly status?: 'summary' | 'lot' | 'closed';
  /** Classes of asset. They count only where a row's terms say no more, as an option's class may be Equity and its account Cash. */
  readonly isOption?: boolean;
  readonly isFuture?: boolean;
  readonly isShare?: boolean;
  readonly isCash?: boolean;
  readonly isOtherAsset?: boolean;
}

type Phrases = readonly (readonly [RegExp, Words])[];

const phrases = (...entries: (readonly [string, Words])[]): Phrases =>
  entries.map(([pattern, words]) => [new RegExp(`(?<=^| )(?:${pattern})(?= |$)`, 'g'), words]);

const OPENS_OR_CLOSES = '(?: to)?(?: open| close| cover)?';

/** Each is taken out of the cell in turn. */
const PHRASES = phrases(
  [
    `(?:sell|sold|sale)(?: short)?${OPENS_OR_CLOSES}|short|shr?t|written|write|st[oc]|sld|verkauf|vente|venta|vendita`,
    { side: 'short' },
  ],
  [`(?:buy|bought|purchased?)${OPENS_OR_CLOSES}|long|lng|held|bt[oc]|bot|kauf|achat|compra|acquisto`, { side: 'long' }],
  ['calls?', { type: 'call' }],
  ['puts?', { type: 'put' }],
  ['down(?: and)? out|d a?o|da?o', { direction: 'down', knock: 'out' }],
  ['down(?: and)? in|d a?i|da?i', { direction: 'down', knock: 'in' }],
  ['up(?: and)? out|u a?o|ua?o', { direction: 'up', knock: 'out' }],
  ['up(?: and)? in|u a?i|ua?i', { direction: 'up', knock: 'in' }],
  ['knock ?out|ko', { knock: 'out' }],
  ['knock ?in|ki', { knock: 'in' }],
  ['european', { exercise: 'european' }],
  ['american', { exercise: 'american' }],
  ['options?|opt|optn|fop|optidx|optstk|vanilla', { isOption: true }],
  ['futures?|fut|futidx', { isFuture: true }],
  ['bonds?|fixed income|bills?|warrants?|war|cfds?|forex|mutual funds?|money market', { isOtherAsset: true }],
  ['stocks?|stk|shares?|equity|equities|etfs?|closed end funds|funds?|adr|index|underlying', { isShare: true }],
  ['cash', { isCash: true }],
  ['summary|(?:sub ?)?total|aggregate', { status: 'summary' }],
  ['(?:tax |open )?lots?(?: \\d+)?|details?', { status: 'lot' }],
  ['and|margin|common|listed|otc|plain|positions?|data', {}],
);

/** Letters and words that mean something only under their own heading. */
const UNDER_HEADING: Readonly<Record<PositionRole, Phrases>> = {
  side: phrases(['s|ss|sh|v', { side: 'short' }], ['b|l|k', { side: 'long' }]),
  type: phrases(['c|ce|ca', { type: 'call' }], ['p|pe|pa', { type: 'put' }]),
  kind: phrases(
    ['c|ce', { type: 'call' }],
    ['p|pe', { type: 'put' }],
    ['e|euro?', { exercise: 'european' }],
    ['a|amer', { exercise: 'american' }],
  ),
  knock: phrases(
    ['down', { direction: 'down' }],
    ['up', { direction: 'up' }],
    ['in', { knock: 'in' }],
    ['out', { knock: 'out' }],
  ),
  status: phrases(
    ['closed(?: lot)?|cancell?ed|rejected|deleted|void|unwound|terminated|working|pending', { status: 'closed' }],
    ['order', { status: 'summary' }],
    ['trade|execution', { status: 'lot' }],
    ['open|active|live|filled|booked|confirmed', {}],
  ),
};

/** Both sets of words, or undefined where they contradict each other. */
export function joinWords(first: Words, second: Words): Words | undefined {
  const isKind = (name: string): boolean => name === 'kind' && kindOf(first.kind) === kindOf(second.kind);
  const agree = Object.entries(second).every(
    ([name, word]) => (first[name as keyof Words] ?? word) === word || isKind(name),
  );
  return agree ? { ...second, ...first } : undefined;
}

/** Calls, puts, shares, futures and cash are told by the words above, and all other products by their names. */
const isNamedKind = (text: string): boolean => /^(?:exotic|vix)$/.test(kindOf(text)?.family ?? '');

function findWords(cell: string, role: PositionRole): Words | undefined {
  if (isNamedKind(cell)) return { kind: cell.trim() };
  if (role === 'side' && /^\s*[-−+](?:1(?:\.0+)?)?\s*$|^\s*1(?:\.0+)?\s*$/.test(cell)) {
    return { side: /[-−]/.test(cell) ? 'short' : 'long' };
  }
  let rest = spaced(cell);
  let words: Words | undefined = rest ? {} : undefined;
  for (const [pattern, meant] of [...PHRASES, ...(UNDER_HEADING[role] ?? [])]) {
    if (!words || !rest) break;
    const without = rest.replace(pattern, '');
    if (without === rest) continue;
    words = joinWords(words, meant);
    rest = spaced(without);
    if (words && isNamedKind(rest)) return { ...words, kind: rest };
  }
  return rest ? undefined : words;
}

const wordsUnder = remembered((role) => remembered((cell) => findWords(cell, role)));

/** What a cell says, or undefined if any of its words is not known. */
export const parseWords = (cell: string, role: PositionRole = 'ignore'): Words | undefined =>
  cell.length > 60 ? undefined : wordsUnder(role)(cell);

/** Whether text speaks of a product that no listed contract is. */
export const soundsExotic = (text: string): boolean =>
  /\b(?:barrier|knock\w*|knock|digital|binary|asian|autocall\w*|touch|lookback|cliquet|quanto|bermudan|swap|(?:up|down)(?: and)? (?:in|out))\b/.test(
    spaced(text),
  );

/** The side that a yes stands for under a heading such as "Short" or "Is long?". */
export const flaggedSide = (heading: string): Words['side'] =>
  /^(?:is.?)?(short|long)\W*$/i.exec(heading)?.[1].toLowerCase() as Words['side'];

export const parseYesOrNo = (cell: string): boolean | undefined =>
  /^(?:y|yes|true|x|1)$/i.test(cell) || (/^(?:n|no|false|0)$/i.test(cell) ? false : undefined);

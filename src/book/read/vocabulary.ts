/** What brokers and term sheets call their columns. Names are compared in lower case, with letters and digits only. */
import { PRODUCTS } from '../../products/registry';
import { remembered } from '../../quotes/cells/remember';
import { plainName } from '../../quotes/table/vocabulary';
import { FIELDS, writtenName } from '../position';
import { isList, type PositionRole } from './roles';

/** A role that a heading may stand for. Of several columns for one role, the lowest rank wins. */
export interface Meaning {
  readonly role: PositionRole;
  readonly rank: number;
}

const QUANTITY = '(?:qty|quantity|pos|position)';
const LEVEL = '(?:level|price|px|barrier|threshold|barrierlevel)?s?';
const DATE = '(?:date|dt|day|datetime|time)';
const EXPIRY = '(?:expiry|expiration|expire|expires|exp|maturity)';
const STOCK = '(?:underlying|underlier|undl?|chain|root)';
const THING = '(?:security|sec|asset|instrument|product|contract|option|opt|position|holding|investment|trade|deal)';

/** A heading may fit several lines. Its cells then decide, and the earlier line is tried first. */
const NAMES: readonly (readonly [PositionRole, ...string[]])[] = [
  [
    'quantity',
    `(?:net|signed|open|current|total)?${QUANTITY}(?:held|size)?|anzahl|stck|stckzahl|menge|bestand|quantit|cantidad|aantal`,
    '(?:no?|num|number)?(?:of)?(?:contracts|options|units)(?:held)?|holdings?',
    'lots|shares|net|size|amount|balance',
  ],
  ['long', `(?:long|bought|buy)(?:${QUANTITY}|contracts)?|${QUANTITY}(?:long|bought)`],
  ['short', `(?:short|sold|sell)(?:${QUANTITY}|contracts)?|${QUANTITY}(?:short|sold)`],
  [
    'side',
    `(?:${THING}|quantity|order)?(?:side|direction|action)|(?:buy(?:or)?sell|bs|long(?:or)?short|ls|shortlong|boughtsold)(?:ind|indicator|flag|code)?|sign|way|sens|richtung|kaufverkauf|(?:is)?(?:short|long)`,
  ],
  [
    'multiplier',
    '(?:contract|price)?mult(?:iplier)?|(?:contract|lot)size|pointvalue|(?:shares|units)percontract|multiplikator|kontraktgre',
    'deliverables?',
  ],
  [
    'kind',
    `kind|product|structure|payoff|(?:exercise|option)?style|exercise(?:type)?|(?:${THING}|payoff)?(?:type|typ|kind|class|category)`,
  ],
  [
    'symbol',
    '(?:option|occ|osi|opra|contract|local|trading|instrument|security|bloomberg|bbg)(?:symbol|code|ticker)|symbols?|ticker|contract|(?:financial)?instrument|symbolcusip',
    'security|product|option|code|position|holding',
  ],
  ['description', `(?:${THING}|financialinstrument)?(?:description|desc|name)|bezeichnung`],
  [
    'underlying',
    `${STOCK}(?:symbol|ticker|name|code|asset|instrument)?|basiswert|sousjacent`,
    'index|stock|asset|tradingclass',
  ],
  ['type', '(?:call(?:or)?put|put(?:or)?call|cp|pc)(?:flag|ind|indicator|code)?|(?:option)?right'],
  [
    'strike',
    '(?:option|call|put)?strike(?:price|level|px)?|k|exerciseprice|basispreis|(?:vol|volatility)strike|strikevol',
  ],
  [
    'expiry',
    `(?:option|final)?${EXPIRY}${DATE}?|t|(?:end|finalvaluation|finalfixing|finalobservation)date|verfall(?:stag|sdatum)?|flligkeit|chance|vencimiento`,
    `lasttrad(?:e|ing)${DATE}(?:orcontractmonth)?|(?:contract|${EXPIRY})month|tenor|term|laufzeit`,
  ],
  ['days', `dte|days(?:left|to${EXPIRY})?|${EXPIRY}(?:in)?days`],
  [
    'traded',
    `(?:trade|deal|open|entry|purchase|execution|exec|transaction|booking)${DATE}|date(?:acquired|opened|traded)|acquired|opened|handelstag`,
  ],
  [
    'tradePrice',
    '(?:t|trade|traded|deal|entry|fill|execution|exec|purchase|cost|costbasis|averageopen|avgopen)(?:price|px)|pricepaid|averagecostbasis|costshare|costpershare',
  ],
  ['start', `(?:start|strike|effective|issue|inception|initial(?:fixing|valuation|observation))${DATE}|forwardstart`],
  [
    'reference',
    `(?:initial|starting|start|reference|ref)(?:fixing|spot)?(?:level|price|spot|fixing)|spotref(?:erence)?|initial|s0`,
  ],
  ['barrier', `(?:barriere?|touch)${LEVEL}`, 'level'],
  ['knockIn', `(?:knockin|kickin|ki)${LEVEL}`],
  ['knockOut', `(?:knockout|kickout|ko)${LEVEL}`],
  ['knock', '(?:barrier|knock)(?:type|kind|style|direction)?|(?:knock)?inout|updown|direction'],
  ['lower', `(?:lower|low|down)${LEVEL}`],
  ['upper', `(?:upper|high|up)${LEVEL}`],
  ['rebate', '(?:cash)?rebate(?:amount)?'],
  [
    'trigger',
    `(?:(?:autocall|call|earlyredemption)?trigger|autocall|earlyredemption|stepdown)${LEVEL}|call(?:level|barrier)s?`,
  ],
  ['coupon', '(?:coupon|kupon|cpn)(?:rate)?(?:per(?:period|fixing|observation))?'],
  ['couponBarrier', 'coupon(?:barrier|trigger|threshold|level)(?:level)?'],
  ['protection', `(?:capital|downside|principal)?protection${LEVEL}|(?:capital|final)barrier|downsidethreshold`],
  ['memory', '(?:coupon)?memory(?:coupons?|effect|feature)?'],
  [
    'times',
    '(?:fixing|observation|obs|autocall|call|averaging|reset|monitoring)s?(?:dates?|times|schedule|frequency)?|dates|schedule|frequency',
  ],
  ['cap', '(?:vol|volatility)?cap(?:level)?'],
  ['realised', 'reali[sz]ed(?:vol|volatility)'],
  ['notional', 'notional(?:amount|value)?', '(?:nominal|principal)(?:amount|value)?|nennwert'],
  ['payout', 'payout(?:amount)?|denomination|facevalue|par(?:value)?'],
  ['vegaNotional', 'vega(?:notional|amount)'],
  ['varianceNotional', 'var(?:iance)?(?:notional|amount|units)'],
  ['currency', '(?:currency|ccy|whrung)(?:primary|code)?'],
  ['status', 'status|state|header|datadiscriminator|levelofdetail|(?:row|record|line)type|level'],
  ['note', 'notes?|comments?|label|remarks?|memo'],
];

const PATTERNS = NAMES.flatMap(([role, ...patterns]) =>
  patterns.map((pattern, rank) => ({ role, rank, pattern: new RegExp(`^(?:${pattern})$`) })),
);

/** The products' own names for their fields, and their labels in the form. */
const DECLARED = [
  ...[...FIELDS.keys()].map((role) => ({ role, name: plainName(role) })),
  ...PRODUCTS.flatMap(({ fields }) =>
    Object.entries(fields).map(([name, { label }]) => ({ role: writtenName(name), name: plainName(label) })),
  ),
];

function lookUp(name: string): Meaning[] {
  return [
    ...DECLARED.filter((each) => each.name === name).map(({ role }) => ({ role, rank: 0 })),
    ...PATTERNS.filter(({ pattern }) => pattern.test(name)).map(({ role, rank }) => ({ role, rank })),
  ];
}

const UNIT = /(?<=..)(?:in)?(?:usd|eur|gbp|chf|pct|percent|bps?|points|pts)$/;
/** A remark that changes nothing: a unit, a format, or the choices of the column. */
const PLAIN_REMARK =
  /^(?:(?:in)?(?:usd|eur|gbp|chf|pct|percent|bps?|points|pts|s)|of(?:initial|spot|ref)\w*|[ymd]{6,9}|yn|yesno|)$/;

function findMeanings(heading: string): Meaning[] {
  const name = plainName(heading);
  const whole = [name, name.replace(UNIT, '')].map(lookUp).find((found) => found.length > 0);
  if (whole) return whole;
  const [, main, remark] = /^(.*\S)\s*[([]([^()[\]]*)[)\]]\s*$/.exec(heading) ?? [];
  if (main)
    return PLAIN_REMARK.test(plainName(remark)) || lookUp(plainName(remark)).length > 0 ? findMeanings(main) : [];
  // A list may be spread over numbered columns.
  return lookUp(name.replace(/\d\d?$/, '')).filter(({ role }) => isList(role));
}

const lookedUp = remembered(findMeanings);

export const meaningsOf = (heading: string): readonly Meaning[] => (heading.length > 60 ? [] : lookedUp(heading));

/** A heading or a cell in lower case, with a space between its words. */
export const spaced = (text: string): string =>
  text
    .replace(/(\p{Ll})(\p{Lu})/gu, '$1 $2')
    .toLowerCase()
    .replace(/[^\p{L}\d]+/gu, ' ')
    .trim();

const anyWord = (words: string): RegExp => new RegExp(`\\b(?:${words.trim().split(/\s+/).join('|')})s?\\d*\\b`);

const TERM_WORDS = anyWord(`
  barrier knock\\w* ki ko trigger autocall\\w* coupon rebate participation gearing geared leveraged? floor cap capped
  protection buffer airbag memory quanto lookback averaging fixing observation payoff bonus conversion
  strike deliverable multiplier factor ratio scale scaling digital binary touch\\w* non.?standard adjusted`);
const NO_TERMS =
  /\b(?:(?:market|mkt) cap|cap gains?|(?:p ?e|hedge|expense|sharpe|call|payout) ratio|distance|to strike|prob\w*|delta|adjusted (?:cost|basis))\b/;

/** These may be terms of an exotic, whatever else the heading says. */
const OPEN_WORDS = anyWord('max(?:imum)? min(?:imum)? upside downside limit target weight fixed guaranteed redemption');

const HARMLESS_WORDS = anyWord(`
  price px last mark bid ask mid close settle\\w* premium value val cost basis proceed money amount cash margin fee
  comm\\w* gain loss profit p.?n?l return change chg chng unreali[sz]ed reali[sz]ed mtm mv pv npv exposure liq bp nav
  delta gamma theta vega rho vanna volga iv implied volume interest oi spot beta break.?even risk error extrinsic intrinsic
  account acct portfolio book desk trader client customer counterparty cpty broker issuer owner user entity strategy group tag
  id conid isin cusip sedol figi ref number no row line index unnamed exchange venue market sector region country source
  as.?of report updated created modified timestamp valuation`);

/** Whether a heading with no role sounds like a term of a trade, or like money, a price, a risk or an account's detail. */
export function natureOf(heading: string): 'term' | 'harmless' | 'unknown' {
  const words = spaced(heading);
  if (NO_TERMS.test(words)) return 'harmless';
  if (TERM_WORDS.test(words)) return 'term';
  if (OPEN_WORDS.test(words)) return 'unknown';
  return HARMLESS_WORDS.test(words) || /^[#%]?$/.test(heading.trim()) ? 'harmless' : 'unknown';
}

/** Under these, "long", "short", "buy" and "sell" are a holding period or an opinion. */
export const isOpinion = (heading: string): boolean =>
  /\b(?:term|period|ratings?|recommend\w*|analysts?|signal|sentiment|consensus|view|bias|tax)\b/.test(spaced(heading));

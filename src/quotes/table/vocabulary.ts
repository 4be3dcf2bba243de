/** What vendors call their columns. Names are compared in lower case, with letters and digits only. */
import type { Side } from '../../market/surface';
import { remembered } from '../cells/remember';
import type { Field } from './roles';

/** A field that a heading may stand for. Of several columns for one field, the lowest rank wins. */
export interface Meaning {
  readonly field: Field;
  readonly side?: Side;
  readonly rank: number;
}

const VOL = '(?:iv|ivol|vols?|volatility|volatilitt|sigma|impl?(?:ied)?vol(?:s|atility|atilities)?)';
const PRICE = '(?:price|px|pr|pric|prc|premium|quote|preis|kurs)';
const TERM = '(?:t|tau|texp|ttm|tte|time|tenor|term|horizon|laufzeit|(?:timeto)?(?:expiry|expiration|exp|maturity))';
/** K/S and its relatives, either way up. */
const RATIO =
  '(?:k|x|strike)(?:over|to|of)?(?:s0?|f|spot|forward|fwd)|(?:s0?|f|spot|forward|fwd)(?:over|to)?(?:k|x|strike)';
const STOCK = '(?:underlying|underlier|undrlyg|under|und|ul|stock|stk|asset|underlyingasset|activeunderlying)';
const EXPIRY = '(?:expiry|expiration|expire|expires|expir|exp|maturity|xpry)';
const LEVEL = `(?:(?:spot|current|regularmarket|last)?${PRICE}|last|close|mid|level|value|spot|priceclose)`;
const quoted = (word: string) => `(?:best|top|lastquote|quote|nbbo|close|closing)?${word}1?${PRICE}?(?:close)?`;
/** A time to expiry in a unit. Its `short` names count only after a word for the term, as in "Tenor (M)". */
const termIn = (unit: string, short: string) =>
  `(?:${unit})(?:left)?|(?:${unit}|${short})(?:to|until)${EXPIRY}|${TERM}(?:in)?(?:${unit}|${short})`;

const SYMBOL_NAMES = [
  '(?:contract|instrument|inst|fininstrm|option|occ|osi|opra)(?:symbol|name|nm|code|ticker|id|root)?|(?:local|trading)?symbol|ticker',
  '(?:contract|option)?description|(?:security|series|product)(?:name)?|name|code|bezeichnung',
];

/** A heading may fit several lines. Its cells then decide, and the earlier line is tried first. */
const NAMES: readonly (readonly [Field, ...string[]])[] = [
  ['contract', ...SYMBOL_NAMES],
  [
    'strike',
    `(?:strikes?|strk)${PRICE}?|k|basispreis|ausbungspreis|prixdexercice|preciodeejercicio`,
    `exercise${PRICE}?`,
    'x|implstrike',
  ],
  ['name', ...SYMBOL_NAMES, `strikes?${PRICE}?`],
  [
    'expiry',
    `${EXPIRY}(?:date|dt|day|month)?|contract(?:date|month)|exdate|verfall(?:stag|sdatum)?|flligkeit|vencimiento|chance|scadenza`,
    `${EXPIRY}(?:unix|time|timestamp|datetime|ts)|lasttradedateorcontractmonth|expiries|maturities`,
  ],
  [
    'date',
    'quote(?:datetime|time|timestamp|readtime|timeinlong)|lastquotelastupdated|latestquotet|(?:snapshot|asof|observed)(?:time|at|datetime|timestamp)?',
    '(?:quote|trade|trading|trad|data|asof|snapshot|valuation|value|pricing|price|obs|observation|business|biz|session|market|report|download|fetch|current|eod|t)(?:date|dt|day)|quoteunixtime',
    'date|datetime|datum|fecha|handelstag|timestamp|ts|tsevent|tsrecv',
    'time|day|dt|updated(?:at)?|lastupdated|biddate|creationtimestamp|regularmarkettime|(?:fetched|retrieved|captured|downloaded)(?:at)?',
  ],
  ['time', 'quotetime|time|timeofday|uhrzeit'],
  ['days', `dte|${termIn('(?:calendar|business|trading|bus|b)?days|tagen?', 'd|day|hours|hrs|h|minutes|mins?')}`],
  ['weeks', termIn('weeks|wks|wochen', 'w|wk|week')],
  ['months', termIn('months|mths|monaten?', 'm|mos?|month')],
  [
    'years',
    `t|tau|texp|ttm|tte|yte|yearfrac(?:tion)?|timeto${EXPIRY}|${termIn('years?', 'yrs?|y|jahren?')}`,
    `tenors?|term|laufzeit|${EXPIRY}|maturities|time`,
  ],
  [
    'type',
    '(?:option|opt|contract|instrument)?(?:type|typ|right|kind)|callput|putcall|callorput|putorcall|(?:cp|pc)(?:flag)?|optntp|side|iscall',
  ],
  ['bid', `${quoted('bid')}|pxbid|buyprice1?|latestquotebp|geld(?:kurs)?`],
  ['ask', `${quoted('(?:ask|offer)')}|pxask|sellprice1?|latestquoteap|brief(?:kurs)?`],
  [
    'mid',
    `(?:lastquote)?(?:mid|midpoint|mean|mark)${PRICE}?|pxmid`,
    `(?:daily)?(?:settle|settlem|settlement|sttlm)${PRICE}?|pxsettle`,
  ],
  [
    'last',
    `(?:market|mkt|option)?(?!premium)${PRICE}`,
    `(?:day)?(?:close|closing|cls)${PRICE}?`,
    `(?:last|latest)(?:sale|trade|traded)?${PRICE}?|ltp|pxlast`,
    // Futures options give the premium in money, beside the price in points.
    '(?:market|mkt|option)?premium',
  ],
  ['bid-iv', `bid1?${VOL}|${VOL}bid|ivb`],
  ['ask-iv', `(?:ask|offer)1?${VOL}|${VOL}(?:ask|offer)|iva`],
  ['iv', `(?:mid|mark|market|mkt|black|bs)${VOL}|${VOL}(?:mid|mean|mark)|ivm`, `(?!vol$)${VOL}`, 'vol'],
  [
    'volume',
    '(?:total|ttl|day)?(?:traded?|tradg|trading)?(?:volume|vol|volu)|(?:no?|num(?:ber)?)?(?:of)?(?:contracts|trades|lots|qty|quantity)(?:traded)?|traded(?:contracts|lots|qty|quantity)|umsatz',
    'ope?nint(?:e?re?st)?|oi',
  ],
  ['forward', `(?:impl?|implied|i)?(?:forward|fwd)s?${PRICE}?|f`, `futures?${PRICE}?`],
  ['spot', `spot${PRICE}?|s0?|(?:${STOCK}|index)${LEVEL}`, `(?:${STOCK}|index)(?:bid)?`],
  ['log-moneyness', `log(?:forward|fwd)?(?:moneyness|strike)|(?:(?:log)?moneyness)?(?:ln|log)(?:${RATIO})`],
  ['moneyness', `(?:forward|fwd|spot)?moneyness|rel(?:ative)?strike|(?:m|moneyness)?(?!fx$)(?:${RATIO})`],
  ['delta', 'deltas?|pillar'],
  ['root', '(?:option)?root(?:symbol)?|tradingclass'],
  [
    'underlying',
    `(?:${STOCK}|index)(?:symbol|ticker|name)?|(?:ccy|currency)?pair|ticker|(?:act|tckr|base)?symb(?:ol)?`,
    'secid',
  ],
  ['rate', 'r|rf|rd|rate|irate|(?:zero|interest|riskfree|domestic)rate|riskfree'],
  ['yield', 'q|div(?:idend)?(?:yield|rate)|foreignrate'],
  ['dividends', 'dividendschedule'],
  ['discount', 'df|discount(?:factor)?'],
  ['exercise', '(?:exercise|option)?style|exercise(?:type)?'],
  ['settlement', 'amsettlement|ampm|settlement(?:type|time)?|expirationtype', 'amsetflag'],
  ['size', 'contractsize|multiplier|sharespercontract'],
  ['used', 'used'],
  ['special', 'ssflag|nonstandard|isnonstandard'],
];

const PATTERNS = NAMES.flatMap(([field, ...patterns]) =>
  patterns.map((pattern, rank) => ({ field, rank, pattern: new RegExp(`^(?:${pattern})$`) })),
);

/** Group names of flattened JSON, and units, snapshot times and copy numbers. */
const TRIMMINGS =
  /^(?:details|greeks|options?)(?=.)|(?<=.)(?:usd|eur|inr|btc|(?:in)?(?:pct|percent|bps?|decimal)|(?<=..)in|utc|et|eod|\d{4}|0?\d)$/g;
const SIDE = /^(calls?|puts?|ce|pe|c|p)(.*)$/;
const SIDE_LAST = /^(.+?)(calls?|puts?|ce|pe|c|p)$/;

export function plainName(heading: string): string {
  return heading.toLowerCase().replace(/[^a-z\d]/g, '');
}

function lookUp(name: string, side?: Side): Meaning[] {
  const trimmed = name.replace(TRIMMINGS, '');
  const exact = PATTERNS.filter(({ pattern }) => pattern.test(name));
  const found = exact.length > 0 || trimmed === name ? exact : PATTERNS.filter(({ pattern }) => pattern.test(trimmed));
  return found.map(({ field, rank }) => ({ field, rank, side }));
}

function findMeanings(heading: string): Meaning[] {
  const name = plainName(heading);
  const whole = lookUp(name);
  if (whole.length > 0) return whole;
  // A column headed just "Calls" holds symbols or prices.
  const sideOf = (word: string): Side => (word[0] === 'c' ? 'call' : 'put');
  if (/^(?:calls?|puts?|c|p)$/.test(name))
    return [...lookUp('contract', sideOf(name)), ...lookUp('price', sideOf(name))];
  const first = SIDE.exec(name);
  const last = SIDE_LAST.exec(name);
  // Single letters are names too, which would make a side and a field of any two-letter heading.
  const sided = (rest = '', word = '') => (rest.length > 1 ? lookUp(rest, sideOf(word)) : []);
  const found = [...sided(first?.[2], first?.[1]), ...sided(last?.[1], last?.[2])];
  const withoutRemark = heading.replace(/(?<=\S)\s*[([][^()[\]]*[)\]]\s*$/, '');
  return found.length > 0 || withoutRemark === heading ? found : findMeanings(withoutRemark);
}

const lookedUp = remembered((heading) => findMeanings(heading.normalize('NFKC')));

export function meanings(heading: string): readonly Meaning[] {
  return heading.length > 60 || !/^[^\da-z]*[a-z]/i.test(heading) ? [] : lookedUp(heading);
}

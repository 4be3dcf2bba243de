/** The last checks of rows: cells that nothing accounts for, and figures that are out of line. */
import { greatest, group, median } from 'd3-array';
import { isDate } from '../../../quotes/cells/dates';
import { isNumber, parseNumber } from '../../../quotes/cells/numbers';
import { rounded } from '../../../text-table';
import { asPercent, FURTHEST_LEVEL, isFarFromSpot, mayBeShare, spotOf } from '../../absurd';
import { FIELDS, kindOf } from '../../position';
import { instrumentOf, strikePriceOf } from '../../symbols';
import { BY_CELLS } from '../columns';
import { type Cell, type Draft, quoted } from './draft';
import { quantityOf } from './quantity';
import { type Context, isListed } from './terms';
import { natureOf } from '../vocabulary';
import { parseYesOrNo, soundsExotic } from '../words';

const SCALING = /particip|gear|lever|factor|ratio|scal/i;

/** A participation of 100% changes nothing, and nor does a buffer of 0. */
const isNeutral = ({ column, text }: Cell): boolean =>
  /^(?:no?|false)$/i.test(text) || parseNumber(text) === (SCALING.test(column.name) ? 1 : 0);

/** A barrier is watched continuously unless it has `times`, which term sheets also call American. */
const isUsualWatch = ({ text }: Cell, { fields }: Draft): boolean =>
  /^(?:continuous(?:ly)?|american)$/i.test(text) &&
  /barrier|touch/.test(kindOf(fields.kind)?.kind ?? '') &&
  !fields.times;

/** An exchange sets a listed contract's terms, so there it takes a heading that sounds like a term, or a level beside the strike. */
function couldBeTerm(cell: Cell, draft: Draft): boolean {
  const { column, text } = cell;
  if (isNeutral(cell)) return false;
  if (soundsExotic(text) || /^(?:european|american)$/i.test(text)) return true;
  // Brokers work out an option's leverage from its price.
  if (natureOf(column.name) === 'term') return !(draft.contract && /leverage|gearing/i.test(column.name));
  if (isListed(draft))
    return !draft.contract && Math.abs(Math.log(parseNumber(text) / strikePriceOf(draft.fields))) < Math.LN2;
  return isNumber(text) || isDate(text) || parseYesOrNo(text) === true;
}

/** Why a cell that was not understood keeps its row from being valued, if it does. */
function faultOfLoose(cell: Cell, draft: Draft): string | undefined {
  const { column, text } = cell;
  const listed = isListed(draft);
  if (column.role !== 'kind' && isUsualWatch(cell, draft)) return undefined;
  switch (column.role) {
    case 'unknown':
      return couldBeTerm(cell, draft) ? 'that could change the value, and is no term known here' : undefined;
    case 'side':
      return 'expected buy or sell, or long or short';
    case 'knock':
      return isNeutral(cell) ? undefined : 'expected down-out, down-in, up-out or up-in';
    case 'status':
      return /knock|touch|hit|called|breach/i.test(text) ? 'give the day of a touch as touched' : undefined;
    case 'type':
      return draft.contract || (listed && !draft.fields.strike) ? undefined : 'expected call or put';
    case 'kind': {
      const isOwn = /^kind$/i.test(column.name) || soundsExotic(text);
      const isTold = listed || (draft.fields.kind && !/style|exercise/i.test(column.name)) || column.rank === BY_CELLS;
      return isOwn || !isTold ? 'that is no product known here' : undefined;
    }
    default:
      return kindOf(draft.fields.kind)?.family === 'exotic'
        ? undefined
        : 'that describes a product whose terms could not be read';
  }
}

export function checkLoose(draft: Draft): void {
  for (const cell of draft.loose) {
    const fault = faultOfLoose(cell, draft);
    if (fault) draft.refuse(`${quoted(cell)}: ${fault}`);
  }
  const { fields, strayName } = draft;
  if (!draft.isNamed && !strayName && !fields.underlying)
    draft.refuse('symbol is missing: the row does not say what is held');
  // The book names what is wrong with a symbol, and the user can mend it there.
  if (strayName && !fields.symbol && !fields.kind && !fields.strike) fields.symbol = strayName;
  else if (
    strayName &&
    !draft.ticker &&
    !fields.symbol &&
    !fields.underlying &&
    strayName !== fields.note &&
    fields.kind !== 'cash'
  ) {
    draft.refuse(`symbol is "${strayName.slice(0, 40)}": expected one such as SPXW240105C04700000, or a ticker`);
  }
}

/** A book has one currency, that of its quotes. */
export function checkCurrencies(drafts: readonly Draft[]): void {
  const stated = drafts.filter(({ fields }) => fields.currency);
  const traded = stated.filter(({ fields }) => fields.kind !== 'cash');
  const byCurrency = group(traded.length > 0 ? traded : stated, ({ fields }) => String(fields.currency).toUpperCase());
  const usual = greatest(byCurrency, ([, members]) => members.length)?.[0];
  for (const draft of stated) {
    if (String(draft.fields.currency).toUpperCase() !== usual)
      draft.refuse(`${quoted(draft.sourceOf('currency')!)}: the other rows are in ${usual}`);
  }
}

/** A number of contracts this many times the others' is in doubt, and at ten times that it is refused. */
const ODD_RATIO = 1000;
/** No exchange has had so many of one contract open. */
const MOST_CONTRACTS = 1e7;

export function checkQuantities(drafts: readonly Draft[], { notes }: Context): void {
  const contracts = drafts.filter(
    (draft) => isListed(draft) && !/^(?:share|cash)$/.test(kindOf(draft.fields.kind)?.kind ?? ''),
  );
  const sizes = contracts.map((draft) => Math.abs(quantityOf(draft))).sort((a, b) => a - b);
  // The largest must not set its own yardstick.
  const usual = Math.max(1, median(sizes.slice(0, -1)) ?? Infinity);
  for (const draft of contracts) {
    const quantity = quantityOf(draft);
    const size = Math.abs(quantity);
    const beside = usual < Infinity ? ` beside the other rows’ ${rounded(usual)}` : '';
    const strike = draft.contract ? instrumentOf(String(draft.fields.symbol))?.strike : strikePriceOf(draft.fields);
    if ((size >= MOST_CONTRACTS || size >= 10 * ODD_RATIO * usual) && !draft.sourceOf('multiplier')) {
      draft.refuse(
        `quantity is ${quantity}: so many contracts are absurd${beside}. If they are meant, give their multiplier too`,
      );
    } else if (size >= ODD_RATIO * usual) notes.doubt(draft, `its quantity is ${quantity}${beside}`);
    else if (size === strike && size > 100) notes.doubt(draft, `its quantity is its strike, ${size}`);
    else if (size % 1 > 0 && /holds \d\d/.test(draft.assumedSize ?? ''))
      notes.doubt(draft, `its quantity of ${quantity} is no whole number of contracts`);
  }
}

/** The book refuses a level that is absurd. One beyond this factor of the spot is only odd. */
const ODD_LEVEL = 3;
/** A coupon, a cap or a price of a note above these has lost its percent sign. */
const HIGHEST_SHARES: Readonly<Record<string, number>> = { coupon: 0.5, localCap: 1, localFloor: 1, globalFloor: 1 };

export function checkLevels(draft: Draft, { market, notes }: Context, isWorkbook = false): void {
  const product = kindOf(draft.fields.kind ?? 'european');
  if (!market || product?.family === 'vix' || /VIX/i.test(String(draft.fields.underlying))) return;
  for (const [name, value] of Object.entries(draft.fields)) {
    if (typeof value !== 'number') continue;
    const field = product && Object.hasOwn(product.fields, name) ? product.fields[name] : FIELDS.get(name);
    // A workbook saves a cell that shows 85% as 0.85.
    if (name === 'rebate') {
      if (isWorkbook && value > 0 && value < spotOf(market)! / 1000)
        notes.doubt(draft, `its rebate is an amount of ${value}, which a workbook also saves for ${asPercent(value)}`);
    } else if (field?.holds.startsWith('level')) {
      if (isWorkbook && mayBeShare(value) && isFarFromSpot(value, market, FURTHEST_LEVEL)) {
        draft.fields[name] = asPercent(value);
        notes.assume('Took levels such as 0.85 for 85%, since a workbook saves a percentage so.');
      } else if (isFarFromSpot(value, market, ODD_LEVEL))
        notes.doubt(draft, `its ${name} of ${value} is far from the spot of ${rounded(spotOf(market)!)}`);
    }
    if (Math.abs(value) >= HIGHEST_SHARES[name] && !draft.sourceOf(name)?.text.includes('%')) {
      draft.refuse(`${name} is ${value}: that is ${100 * value}%, so write ${value}% or ${100 * value}%`);
    }
    if (name === 'tradePrice' && product?.fields.protection && value > 5)
      notes.doubt(draft, `its trade price of ${value} is for a notional of 1`);
  }
}

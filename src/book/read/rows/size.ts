/** Settles a row's multiplier, and what its notional comes to. */
import { commonName } from '../../../market/contract-sizes';
import type { AnyProduct } from '../../../products/registry';
import { parseNumber } from '../../../quotes/cells/numbers';
import { spotOf } from '../../absurd';
import { kindOf } from '../../position';
import { instrumentOf, strikePriceOf, usualMultiplier } from '../../symbols';
import { type Draft, quoted } from './draft';
import { type Context, isListed } from './terms';

/** Whether one unit pays a share of a notional of 1, and not a price of the underlying. */
const paysRatio = (product: AnyProduct | undefined): boolean =>
  product?.family === 'exotic' && (product.kind === 'digital' || product.fields.strike?.holds !== 'level');

/** Makes an amount the size of the whole position. A quantity beside it may be its sign, or say the same. */
function sizeBy(draft: Draft, role: string, size: number): void {
  const { fields } = draft;
  const { quantity = 1, multiplier = 1 } = fields;
  if (typeof quantity !== 'number' || typeof multiplier !== 'number') return;
  if (Math.abs(quantity * multiplier) === Math.abs(size)) fields.quantity = size < 0 ? -Math.abs(quantity) : quantity;
  else if (Math.abs(quantity) === 1 && multiplier === 1) fields.quantity = quantity < 0 ? -Math.abs(size) : size;
  else
    draft.refuse(
      `${quoted(draft.sourceOf(role)!)}: it could be of one unit or of all ${quantity}, so give it as quantity or as multiplier`,
    );
}

/** A swap's notional is for one point of vol or of variance, and a unit here is for a whole one. */
function swapUnits(role: string, kind: string | undefined, strike: number): number {
  if (kind === 'vol-swap') return role === 'vegaNotional' ? 100 : NaN;
  if (kind !== 'variance-swap') return NaN;
  return role === 'vegaNotional' ? 100 / (2 * strike) : 100 ** 2;
}

function applySwapNotional(draft: Draft, product: AnyProduct | undefined, { notes }: Context): void {
  const role = ['vegaNotional', 'varianceNotional'].find((each) => typeof draft.fields[each] === 'number');
  if (!role || isListed(draft)) return;
  const units = swapUnits(role, product?.kind, parseNumber(String(draft.fields.strike)));
  if (!Number.isFinite(units))
    return draft.refuse(`${quoted(draft.sourceOf(role)!)}: that is the size of a swap with a strike`);
  sizeBy(draft, role, (draft.take(role) as number) * units);
  notes.assume(
    'A swap’s notional is for one point, and became a quantity of units that pay variance or vol as a decimal.',
  );
}

function applyNotional(draft: Draft, product: AnyProduct | undefined, { market }: Context): void {
  const { fields } = draft;
  const cell = draft.sourceOf('notional');
  if (!cell || fields.notional === 0 || (isListed(draft) && 'quantity' in fields)) return;
  const notional = Number(fields.notional);
  if (product?.kind.endsWith('-swap')) {
    const isSettled = draft.sourceOf('vegaNotional') ?? draft.sourceOf('varianceNotional');
    if (!isSettled) draft.refuse(`${quoted(cell)}: head a swap’s column "vega notional" or "variance notional"`);
  } else if (Number.isNaN(notional)) draft.refuse(`${quoted(cell)}: expected a number`);
  else if (paysRatio(product) || product?.kind === 'cash') sizeBy(draft, 'notional', draft.take('notional') as number);
  else {
    // It is only the worth of the units, if it is about their number times the strike or the spot.
    const units = Math.abs(Number(fields.quantity) * Number(fields.multiplier ?? 1));
    const prices = [1, strikePriceOf(fields), Number(fields.reference), (market && spotOf(market)) ?? NaN];
    const isWorth = prices.some((price) => Math.abs(Math.log(Math.abs(notional) / (units * price))) < Math.log(1.5));
    if (!isWorth)
      draft.refuse(`${quoted(cell)}: give the size of this product as a quantity, in units of the underlying`);
  }
}

function applyPayout(draft: Draft, product: AnyProduct | undefined): void {
  const cell = draft.sourceOf('payout');
  if (!cell || draft.fields.payout === 0 || isListed(draft)) return;
  if (!paysRatio(product)) return draft.refuse(`${quoted(cell)}: this product pays no fixed amount`);
  // A note's notional is the whole position's, whatever its denomination.
  if ('quantity' in draft.fields) draft.set('multiplier', draft.take('payout')!, cell);
  else if (!('notional' in draft.fields)) draft.fields.quantity = draft.take('payout')!;
}

/** A listed contract has its exchange's size. Where it is given by columns, the size is written into it. */
function applyContractSize(draft: Draft, { market = { slices: [] }, notes }: Context): void {
  const { fields } = draft;
  if (fields.multiplier === 0 && kindOf(fields.kind)?.family === 'linear') draft.take('multiplier');
  const usual = usualMultiplier(fields, market);
  const root =
    (draft.contract && instrumentOf(String(fields.symbol))?.root) ||
    String(fields.underlying ?? market.underlying ?? '');
  const contract = `${root && `${draft.contract === 'future' || fields.kind === 'future' ? root : commonName(root)} `}${draft.contract === 'future' || fields.kind === 'future' ? 'future' : 'option'}`;
  if (fields.multiplier !== undefined) {
    const isOdd =
      typeof fields.multiplier === 'number' && usual > 1 && fields.multiplier !== usual && fields.multiplier !== 1;
    if (isOdd && isListed(draft))
      notes.doubt(draft, `its multiplier is ${fields.multiplier}, where the exchange’s is ${usual}`);
    return;
  }
  if (usual !== 1 && !draft.fields.symbol) fields.multiplier = usual;
  const product = kindOf(fields.kind);
  if (usual !== 1) draft.assumedSize = `One ${contract} holds ${usual}, as on its exchange.`;
  else if (!product || product.family === 'listed' || product.family === 'vix' || product.kind === 'future') {
    draft.assumedSize = 'An option or a future with no multiplier and no known contract size counts single units.';
  }
}

export function settleSize(draft: Draft, context: Context): void {
  const product = kindOf(draft.fields.kind);
  applyContractSize(draft, context);
  applyPayout(draft, product);
  applySwapNotional(draft, product, context);
  applyNotional(draft, product, context);
}

/** Why a quote is left out, in words that follow a count. */
export const DROP_REASONS = {
  unreadable: 'unreadable',
  adjusted: 'on an adjusted contract',
  contradictory: 'at odds with their own symbol',
  'off-spot': 'at odds with the spot',
  untraded: 'untraded',
  'other-moment': 'of another moment than the rest',
  stale: 'stale',
  expired: 'expired',
  'too-distant': 'with an expiry centuries away',
  duplicate: 'duplicate',
  'zero-bid': 'with no bid',
  'no-ask': 'with no ask',
  'no-value': 'with no usable price or vol',
  crossed: 'crossed',
  'below-intrinsic': 'below intrinsic value',
  'above-bound': 'above the highest possible price',
  'in-the-money': 'in the money',
  arbitrage: 'in arbitrage with nearby strikes',
  excluded: 'excluded in the file',
} as const;

export type DropReason = keyof typeof DROP_REASONS;

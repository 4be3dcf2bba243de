/** What the page knows of the generated market that ticks. */
import type { Position } from '../../book/position';

export const DEMO_NAME = 'Ticking index';
export const TICKS_A_SECOND = 10;

/** A short strangle with a put bought against it, which a sell-off hurts. */
export const DEMO_BOOK: readonly Position[] = [
  { quantity: -10, multiplier: 100, type: 'put', strike: 4800, expiry: '2025-04-04' },
  { quantity: -10, multiplier: 100, type: 'call', strike: 5300, expiry: '2025-04-04' },
  { quantity: 10, multiplier: 100, type: 'put', strike: 4500, expiry: '2025-01-31' },
];

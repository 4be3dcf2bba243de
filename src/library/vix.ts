/** The library's functions for the VIX. */
import * as z from 'zod/mini';
import { type RunningClock, timeOn } from '../market/clock';
import type { Setting } from '../models/setting';
import { runningClockSchema } from '../pricing/clock-schema';
import { cboeVix as coreCboeVix } from '../vix/cboe';
import { type VixSmile, vixSmiles as coreVixSmiles, type VixStrip } from '../vix/model';
import { lastExpiry, expiry } from './arguments';
import { setting } from './book';
import { by, checked, each, fields, numbersIn, POSITIVE } from './checked';
import { surface } from './quotes';

export const cboeVix = checked(coreCboeVix, { market: surface });

type StripInput = Pick<VixStrip, 'T'> & { readonly strikes: ArrayLike<number> };

const smilesOn = (given: Setting, strips: readonly StripInput[], clock?: RunningClock): VixSmile[] =>
  coreVixSmiles(given, strips as VixStrip[], timeOn(clock));

export const vixSmiles = checked(smilesOn, {
  setting,
  strips: each(fields({ T: (value, name) => lastExpiry(expiry(value, name), name), strikes: numbersIn(POSITIVE) })),
  clock: by(z.optional(runningClockSchema)),
});

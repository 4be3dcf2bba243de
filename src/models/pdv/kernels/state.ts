/** The variables in which a path's expected variance is nearly a polynomial. */
import { add, all, atLeast, between, mul, times, within } from '../../../math/simd/vector';
import { CAP } from './table';

/** Replaces each factor by its variable, and writes the root of the vol a, which is the fifth, to `rootVols`. */
export function describeStates(
  bytes: usize,
  fastTrends: usize,
  slowTrends: usize,
  fastActivities: usize,
  slowActivities: usize,
  rootVols: usize,
  base: f32,
  trend: f32,
  activity: f32,
  rally: f32,
  trendShare: f32,
  activityShare: f32,
): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const fastTrend = v128.load(fastTrends + at);
    const slowTrend = v128.load(slowTrends + at);
    const fastActivity = v128.load(fastActivities + at);
    const slowActivity = v128.load(slowActivities + at);
    const both = between(fastTrend, slowTrend, all(trendShare));
    const rise = atLeast(both, 0);
    const level = add(all(base), times(activity, f32x4.sqrt(between(fastActivity, slowActivity, all(activityShare)))));
    const vol = within(f32x4.abs(add(level, add(times(trend, both), times(rally, mul(rise, rise))))), 0, CAP);
    const scale = atLeast(add(level, vol), 1e-6);
    v128.store(fastTrends + at, f32x4.div(fastTrend, scale));
    v128.store(slowTrends + at, f32x4.div(slowTrend, scale));
    v128.store(fastActivities + at, f32x4.sqrt(f32x4.sqrt(fastActivity)));
    v128.store(slowActivities + at, f32x4.sqrt(f32x4.sqrt(slowActivity)));
    v128.store(rootVols + at, f32x4.sqrt(vol));
  }
}

/** One step of the four factors. `../factors.ts` explains the scheme. */
import { add, all, atLeast, between, mul, sub, times, within } from '../../../math/simd/vector';
import {
  CAP,
  FAST_ACTIVITY_FADE,
  FAST_TREND_FADE,
  LENGTH,
  MOST_PACE,
  ROOT_LENGTH,
  ROW_SIZE,
  SLOW_ACTIVITY_FADE,
  SLOW_TREND_FADE,
} from './table';

function entry(row: usize, place: usize): v128 {
  return v128.load32_splat(row + 4 * place);
}

/**
 * The step has `ticks` of the table's shortest length. Four paths at a time go through it in pieces, each as long as
 * their pace allows. The pieces' normals are a Brownian bridge, whose detail is read from `pool` at places `stride` apart.
 */
export function step(
  bytes: usize,
  fastTrends: usize,
  slowTrends: usize,
  fastActivities: usize,
  slowActivities: usize,
  normals: usize,
  moves: usize,
  variances: usize,
  table: usize,
  ticks: i32,
  pool: usize,
  poolBytes: usize,
  stride: usize,
  base: f32,
  trend: f32,
  activity: f32,
  rally: f32,
  trendFast: f32,
  trendSlow: f32,
  trendShare: f32,
  activityFast: f32,
  activitySlow: f32,
  activityShare: f32,
): void {
  const trendRate = trendFast + trendShare * (trendSlow - trendFast);
  const activityRate = activityFast + activityShare * (activitySlow - activityFast);
  const rallyDrift = (rally * trendRate * trendRate) / 2;
  const activityDrift = (activity * activityRate) / 4;
  let drawn = stride;
  for (let at: usize = 0; at < bytes; at += 16) {
    let fastTrend = v128.load(fastTrends + at);
    let slowTrend = v128.load(slowTrends + at);
    let fastActivity = v128.load(fastActivities + at);
    let slowActivity = v128.load(slowActivities + at);
    let normalLeft = v128.load(normals + at);
    let moved = all(0);
    let varied = all(0);
    for (let left = ticks; left > 0;) {
      // The pace is the variance, a year, of the log of the rally's part of the vol.
      const surge = times(2 * rally * trendRate, atLeast(between(fastTrend, slowTrend, all(trendShare)), 0));
      const pace = mul(surge, surge);
      let row = table;
      let piece = ticks;
      while (piece > left || (piece > 1 && v128.any_true(f32x4.gt(pace, entry(row, MOST_PACE))))) {
        row += 4 * ROW_SIZE;
        piece >>= 1;
      }
      let normal = normalLeft;
      if (piece < left) {
        const share = all((piece as f32) / (left as f32));
        const rootShare = f32x4.sqrt(share);
        const rootRest = f32x4.sqrt(sub(all(1), share));
        drawn = (drawn + stride) & (poolBytes - 1);
        const detail = v128.load(pool + drawn);
        normal = add(mul(rootShare, normalLeft), mul(rootRest, detail));
        normalLeft = sub(mul(rootRest, normalLeft), mul(rootShare, detail));
      }
      left -= piece;

      fastTrend = mul(entry(row, FAST_TREND_FADE), fastTrend);
      slowTrend = mul(entry(row, SLOW_TREND_FADE), slowTrend);
      fastActivity = mul(entry(row, FAST_ACTIVITY_FADE), fastActivity);
      slowActivity = mul(entry(row, SLOW_ACTIVITY_FADE), slowActivity);
      const both = between(fastTrend, slowTrend, all(trendShare));
      const rise = atLeast(both, 0);
      const recentVol = f32x4.sqrt(between(fastActivity, slowActivity, all(activityShare)));
      const fromTrend = add(times(trend, both), times(rally, mul(rise, rise)));
      const signedVol = add(add(all(base), fromTrend), times(activity, recentVol));
      const vol = f32x4.pmin(all(CAP), f32x4.abs(signedVol));

      // The piece's mean vol is vol + drift + loading × normal. Both corrections fade out towards the cap.
      const length = entry(row, LENGTH);
      const root = entry(row, ROOT_LENGTH);
      const room = times(0.5, f32x4.pmin(vol, sub(all(CAP), vol)));
      const slope = mul(root, add(all((trendRate * trend) / 2), times(trendRate * rally, rise)));
      const loading = f32x4.pmin(room, f32x4.pmax(sub(all(0), room), mul(signedVol, slope)));
      const growth = add(within(times(1e3, rise), 0, rallyDrift), f32x4.div(all(activityDrift), recentVol));
      const drift = f32x4.pmin(room, mul(mul(vol, signedVol), mul(length, growth)));
      const meanVol = add(add(vol, drift), mul(loading, normal));
      const move = mul(root, sub(mul(meanVol, normal), loading));
      const variance = mul(length, add(mul(meanVol, meanVol), mul(loading, loading)));

      moved = add(moved, move);
      varied = add(varied, variance);
      fastTrend = mul(entry(row, FAST_TREND_FADE), add(fastTrend, times(trendFast, move)));
      slowTrend = mul(entry(row, SLOW_TREND_FADE), add(slowTrend, times(trendSlow, move)));
      fastActivity = mul(entry(row, FAST_ACTIVITY_FADE), add(fastActivity, times(activityFast, variance)));
      slowActivity = mul(entry(row, SLOW_ACTIVITY_FADE), add(slowActivity, times(activitySlow, variance)));
    }
    v128.store(fastTrends + at, fastTrend);
    v128.store(slowTrends + at, slowTrend);
    v128.store(fastActivities + at, fastActivity);
    v128.store(slowActivities + at, slowActivity);
    v128.store(moves + at, moved);
    v128.store(variances + at, varied);
  }
}

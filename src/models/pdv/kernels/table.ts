/** The model's vol a is capped at this. */
export const CAP: f32 = 10;

/** The places of the numbers that `step` reads. Its table has a row for a whole step, for half of one, and so on. */
export const LENGTH: usize = 0;
export const ROOT_LENGTH: usize = 1;
/** The fastest pace that the row's length is short enough for. */
export const MOST_PACE: usize = 2;
export const FAST_TREND_FADE: usize = 3;
export const SLOW_TREND_FADE: usize = 4;
export const FAST_ACTIVITY_FADE: usize = 5;
export const SLOW_ACTIVITY_FADE: usize = 6;
export const ROW_SIZE: usize = 7;

/** The shape of the table of inverse Gaussian quantiles: its rows, and its columns from −REACH to REACH. */
export const ROWS: f32 = 64;
export const REACH: f32 = 5;
export const PER_UNIT: f32 = 16;
export const COLUMNS: f32 = 2 * REACH * PER_UNIT + 1;

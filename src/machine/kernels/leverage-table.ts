/** The shapes of local-stochastic vol's tables. The nodes are even in k / (width + |k|), for k = ln(S/F). */

/** The cells between the nodes, of which the first and the last lie at infinity. */
export const CELLS: usize = 64;
export const MIDDLE: usize = CELLS / 2;
/** A cell's doubles: its paths, their spots, their variances, how far across it they lie, and that times their variances. */
export const PATHS: usize = 0;
export const SPOTS: usize = 1;
export const VARIANCES: usize = 2;
export const ACROSS: usize = 3;
export const VARIANCES_ACROSS: usize = 4;
export const SUMS: usize = 5;
/** A node's numbers in a `StepTarget`. */
export const TARGETS: usize = 6;
/** A step's table has the leverage at each node, a 0, and here the move that takes the noise out of the paths' mean. */
export const SHIFT: usize = CELLS + 2;
/** A GPU's threads for one batch of particles. Each adds up cells of its own. */
export const THREADS: usize = 256;

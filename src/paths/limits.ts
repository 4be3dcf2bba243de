/** What the path engine refuses to go beyond. */
export const MAX_PATHS = 2 ** 26;
/** The distinct times at which payoffs that share paths read the spot. A batch keeps its spots at each. */
export const MAX_FIXINGS = 3000;

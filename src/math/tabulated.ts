/** Functions read from tables, for inner loops. */
import { normalCdf, normalDensity } from './black';

/** The exponential's table has this many entries for each unit of x, from −REACH to REACH. */
const PER_UNIT = 32;
const REACH = 32;
const TABLE = Float64Array.from({ length: 2 * REACH * PER_UNIT + 1 }, (_, i) => Math.exp(i / PER_UNIT - REACH));

/** eˣ to eight digits, in a third of the time of `Math.exp`. */
export function quickExp(x: number): number {
  if (!(x > -REACH && x < REACH)) return Math.exp(x);
  const entry = (x * PER_UNIT + (REACH * PER_UNIT + 0.5)) | 0;
  const rest = x + REACH - entry / PER_UNIT;
  return TABLE[entry] * (1 + rest * (1 + rest * (1 / 2 + rest * (1 / 6))));
}

/** The normal distribution function is tabulated as cubic pieces. */
const LOWEST = -37;
const PIECES_PER_UNIT = 128;
const PIECES = (9 - LOWEST) * PIECES_PER_UNIT;
const CUBICS = new Float64Array(4 * PIECES);
for (let piece = 0; piece < PIECES; piece++) {
  const ends = [piece, piece + 1].map((end) => LOWEST + end / PIECES_PER_UNIT);
  const [from, to] = ends.map(normalCdf);
  const [slopeFrom, slopeTo] = ends.map((x) => normalDensity(x) / PIECES_PER_UNIT);
  const rise = to - from;
  CUBICS.set([from, slopeFrom, 3 * rise - 2 * slopeFrom - slopeTo, slopeFrom + slopeTo - 2 * rise], 4 * piece);
}

/** `normalCdf` to seven digits of its own size within eight deviations, and to four beyond. */
export function quickCdf(x: number): number {
  const cubics = CUBICS;
  const position = (x - LOWEST) * PIECES_PER_UNIT;
  if (position <= 0) return 0;
  if (4 * position >= cubics.length) return 1;
  const piece = position | 0;
  const t = position - piece;
  const at = 4 * piece;
  return cubics[at] + t * (cubics[at + 1] + t * (cubics[at + 2] + t * cubics[at + 3]));
}

/** Math.asinh is several times slower, for a relative precision near 0 that a position on an axis does not need. */
export const quickAsinh = (x: number): number => Math.sign(x) * Math.log(Math.abs(x) + Math.sqrt(1 + x * x));

import { normalCdf, normalDensity } from '../math/black';
import type { Random } from '../math/random';

/** Points are resolved to this many bits, which also caps their number. */
const BITS = 16;
const CELLS = 2 ** BITS;

/** The normal quantile at the middle of each cell, scaled to a variance of exactly 1. */
function normalQuantiles(): Float32Array {
  const values = new Float64Array(CELLS);
  let [x, squares] = [0, 0];
  for (let cell = CELLS / 2; cell < CELLS; cell++) {
    for (let step = 1; Math.abs(step) > 1e-5; x += step)
      step = ((cell + 0.5) / CELLS - normalCdf(x)) / normalDensity(x);
    values[cell] = x;
    values[CELLS - 1 - cell] = -x;
    squares += 2 * x * x;
  }
  return Float32Array.from(values, (value) => value / Math.sqrt(squares / CELLS));
}

let quantiles: Float32Array | undefined;

/** Turns any 16 even random bits into a normal variable. */
export const normalTable = (): Float32Array => (quantiles ??= normalQuantiles());

/** Primitive polynomials over GF(2) as bit masks, in rising order. */
const polynomials: number[] = [];

function primitivePolynomial(index: number): number {
  for (let candidate = (polynomials.at(-1) ?? 1) + 2; polynomials.length <= index; candidate += 2) {
    const top = 2 ** (31 - Math.clz32(candidate));
    let [power, order] = [1, 0];
    do {
      power <<= 1;
      if (power & top) power ^= candidate;
      order++;
    } while (power !== 1);
    if (order === top - 1) polynomials.push(candidate);
  }
  return polynomials[index];
}

/** Sobol's recurrence gives a dimension's direction numbers from a few odd initial values, drawn at random. */
function directionNumbers(dimension: number, random: Random): number[] {
  if (dimension === 0) return Array.from({ length: BITS }, (_, bit) => 1 << (BITS - 1 - bit));
  const numbers: number[] = [];
  const polynomial = primitivePolynomial(dimension - 1);
  const degree = 31 - Math.clz32(polynomial);
  for (let bit = 0; bit < BITS; bit++) {
    if (bit < degree) numbers.push((2 * random.index(2 ** bit) + 1) << (BITS - 1 - bit));
    else {
      let next = numbers[bit - degree] ^ (numbers[bit - degree] >> degree);
      for (let back = 1; back < degree; back++) if ((polynomial >> (degree - back)) & 1) next ^= numbers[bit - back];
      numbers.push(next);
    }
  }
  return numbers;
}

/** A dimension's random shift, and then its direction numbers. A point is the shift XOR those that its row's Gray code picks. */
export function sobolKey(dimension: number, random: Random): number[] {
  const directions = directionNumbers(dimension, random);
  return [random.index(CELLS), ...directions];
}

/**
 * `count` Sobol points, randomly shifted and mapped to standard normals, one row each. Every aligned run of 2ᵐ rows is
 * evenly spread by itself, and each call is an independent replicate.
 */
export function sobolNormals(count: number, dimensions: number, random: Random): Float32Array {
  const table = normalTable();
  const directions = new Uint16Array(BITS * dimensions);
  const point = new Uint16Array(dimensions);
  for (let d = 0; d < dimensions; d++) {
    const [shift, ...numbers] = sobolKey(d, random);
    numbers.forEach((number, bit) => (directions[bit * dimensions + d] = number));
    point[d] = shift;
  }
  const normals = new Float32Array(count * dimensions);
  for (let row = 0; row < count; row++) {
    // In Gray-code order, each point differs from the last by one direction number.
    const flipped = (31 - Math.clz32(~row & (row + 1))) * dimensions;
    const start = row * dimensions;
    for (let d = 0; d < dimensions; d++) {
      const cell = point[d];
      normals[start + d] = table[cell];
      point[d] = cell ^ directions[flipped + d];
    }
  }
  return normals;
}

import { expect, it } from 'vitest';
import { normalCdf } from '../math/black';
import { Random } from '../math/random';
import { sobolNormals } from './sobol';

const [COUNT, DIMENSIONS] = [1024, 130];
const points = sobolNormals(COUNT, DIMENSIONS, new Random(1));
const cell = (row, dimension, cells) => Math.floor(cells * normalCdf(points[row * DIMENSIONS + dimension]));
const distinct = (key) => new Set(Array.from({ length: COUNT }, (_, row) => key(row))).size;

it('puts one point in each stratum of every dimension', () => {
  // Scaling the quantiles to unit variance can move a point at the edge of a stratum across it.
  for (let d = 0; d < DIMENSIONS; d++) expect(distinct((row) => cell(row, d, COUNT))).toBeGreaterThan(0.99 * COUNT);
});

it('puts one point in each square of the first two dimensions', () => {
  expect(distinct((row) => 32 * cell(row, 0, 32) + cell(row, 1, 32))).toBe(COUNT);
});

it('is unbiased over replicates for a product of far dimensions', () => {
  const means = Array.from({ length: 400 }, (_, replicate) => {
    const normals = sobolNormals(64, 40, new Random(2, replicate));
    let sum = 0;
    for (let row = 0; row < 64; row++) sum += Math.exp((normals[40 * row + 25] + normals[40 * row + 39]) / 2);
    return sum / 64 - Math.exp(1 / 4);
  });
  expect(Math.abs(means.reduce((sum, mean) => sum + mean))).toBeLessThan(3 * Math.hypot(...means));
});

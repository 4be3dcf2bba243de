import { expect, test } from 'vitest';
import { toWgsl } from '../../../vite.wgsl.config';
import { KERNELS } from './shader';

const LOOP = 'for (let at: usize = 0; at < bytes; at += 16)';
const COPY = 'v128.store(out + at, v128.load(values + at));';
const translated = (body, size = 'bytes') =>
  toWgsl('kernel.ts', `export function kernel(${size}: usize, values: usize, out: usize, x: f32): void { ${body} }`)
    .code;

test('a loop over paths is shared among the threads, and any other keeps its header', () => {
  expect(translated(`${LOOP} ${COPY}`)).toContain('for (var at_ = firstPath; at_ < bytes_; at_ += pathStride)');
  expect(translated('for (let i: usize = 2; i < size; i += 3) store<f32>(out + i, -x);', 'size')).toContain(
    'for (var i_: usize_ = 2; i_ < size_; i_ += 3) { store_(out_ + i_, -x_); }',
  );
  expect(KERNELS.find(({ name }) => name === 'move')).toMatchObject({ isOverPaths: true });
});

test.each([
  ['a renamed loop variable', `${LOOP} ${COPY}`.replaceAll(/\bat\b/g, 'i'), 'a loop over paths must read'],
  ['another start', `${LOOP.replace('= 0', '= 16')} ${COPY}`, 'a loop over paths must read'],
  ['another stride', `${LOOP.replace('16', '32')} ${COPY}`, 'a loop over paths must read'],
  ['a loop over paths within another', `for (let i: usize = 0; i < 2; i++) { ${LOOP} ${COPY} }`, 'must read'],
  ['a neighbour’s entry', `${LOOP} ${COPY.replace('values + at', 'values + at + 16')}`, 'its array’s plus at'],
  [
    'a sum over paths',
    `let sum = all(0); ${LOOP} sum = add(sum, v128.load(values + at));`,
    'from one path to the next',
  ],
  ['a skipped path', `${LOOP} { ${COPY} at += 16; }`, 'from one path to the next'],
  ['one place for all threads', `${LOOP} store<f32>(out, x);`, 'every thread would write it'],
  ['a choice', `${LOOP} v128.store(out + at, all(x > 0 ? x : 0));`, 'ConditionalExpression'],
  ['an else', 'let y = x; if (x > 0) y = 1; else y = 2;', 'IfStatement'],
  ['a while', 'let y = x; while (y > 0) y -= 1;', 'WhileStatement'],
  ['a power', 'const y = x ** 2;', 'BinaryExpression'],
  ['a ratio of whole numbers', 'const y = x * (1 / 2);', 'rounded'],
])('the translator refuses %s', (_, body, reason) => {
  expect(() => translated(body)).toThrow(new RegExp(`^kernel.ts:1: .*${reason}`));
});

test('the translator refuses a loop over paths whose size is renamed', () => {
  expect(() => translated(`${LOOP.replace('bytes', 'size')} ${COPY}`, 'size')).toThrow('only within');
});

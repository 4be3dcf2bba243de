import { expect, test } from 'vitest';
import { typedNumber } from './typed-number';

test.each([
  ['1,000', 1000],
  ['−1,250,000.5', -1250000.5],
  ['1 000', 1000],
  ['0,25', 0.25],
  ['1e-3', 0.001],
  ['.5', 0.5],
])('%s is %d', (text, number) => expect(typedNumber(text, false, 'en-US')).toBe(number));

test.each(['', 'abc', '90%', '1,0,0', '0x10', '3s', '1e999'])('%j is no number', (text) =>
  expect(typedNumber(text, false, 'en-US')).toMatch('Enter a number'),
);

test('a box in percent takes the sign', () => expect(typedNumber('4.5 %', true)).toBe(4.5));

test('where the decimal mark is a comma, 1,000 is asked about', () =>
  expect(typedNumber('1,000', false, 'de-DE')).toBe('Enter 1000 or 1: the comma could mean either.'));

/** What a file's cells prove about how it writes numbers and dates, and the questions to ask where they prove nothing. */
import { isoDate } from '../../market/days';
import { UnclearError } from '../errors';
import { CHOICES, type DateOrder, type DecimalMark } from '../options';
import { dateOrderOf, findDate } from './dates';
import { decimalMarkOf } from './numbers';

const ORDERS = CHOICES.dateOrder;

/** Whether a cell is a number like 1,234, whose mark could be either. */
export const isOpenNumber = (cell: string): boolean => decimalMarkOf(cell) === 'either';

/** A stray cell is outvoted, but a file that uses both marks freely proves nothing. */
export function provenMark(cells: readonly string[]): DecimalMark | undefined {
  const marks = cells.map(decimalMarkOf);
  const [points, commas] = CHOICES.decimalMark.map((mark) => marks.filter((each) => each === mark).length);
  if (Math.max(points, commas) <= 10 * Math.min(points, commas)) return undefined;
  return commas > points ? 'comma' : 'point';
}

export function ambiguousNumber(cell: string): UnclearError {
  const message = `"${cell}" could have a decimal mark or a thousands separator, and nothing in the file says which.`;
  return new UnclearError('ambiguous-number', message, 'decimalMark', CHOICES.decimalMark);
}

export function ambiguousDate(text: string): UnclearError {
  const [dayFirst, monthFirst] = ORDERS.map((order) => findDate(text, order)?.stamp.day).map((day) =>
    day ? isoDate(day) : 'no date',
  );
  const message = `The date in "${text.slice(0, 60)}" could be ${dayFirst} or ${monthFirst}, and nothing in the file says which.`;
  return new UnclearError('ambiguous-date', message, 'dateOrder', ORDERS);
}

/** The one order that passes a test, if just one does. */
export function onlyOrder(test: (order: DateOrder) => boolean): DateOrder | undefined {
  const passing = ORDERS.filter(test);
  return passing.length === 1 ? passing[0] : undefined;
}

/** The order that a day above 12 proves. Texts that prove both are a fault. */
export function provenOrder(texts: Iterable<string>, strict: boolean): DateOrder | undefined {
  const proof = new Map<unknown, string>();
  for (const text of texts) proof.set(dateOrderOf(text), text);
  if (strict && proof.has('dmy') && proof.has('mdy')) {
    const message = `The dates "${proof.get('dmy')}" and "${proof.get('mdy')}" have day and month in opposite orders.`;
    throw new UnclearError('ambiguous-date', message, 'dateOrder', ORDERS);
  }
  return onlyOrder((order) => proof.has(order));
}

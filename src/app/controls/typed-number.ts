import { decimalMarkOf, parseNumber } from '../../quotes/cells/numbers';

/**
 * The number in a box, or else why there is none. A comma before three digits groups thousands, as it does on the page,
 * unless the user's own language has a decimal comma. A box that is `inPercent` takes its unit too.
 */
export function typedNumber(text: string, inPercent = false, locale?: string): number | string {
  const typed = inPercent ? text.trim().replace(/\s*%$/, '') : text.trim();
  const number = /^[-+−]?[\d.,' ]+(?:e[-+]?\d+)?$/i.test(typed) ? parseNumber(typed) : NaN;
  if (Number.isNaN(number)) return 'Enter a number, such as 0.25.';
  const isUnclear =
    typed.includes(',') && decimalMarkOf(typed) === 'either' && (0.5).toLocaleString(locale).includes(',');
  return isUnclear ? `Enter ${number} or ${parseNumber(typed, 'comma')}: the comma could mean either.` : number;
}

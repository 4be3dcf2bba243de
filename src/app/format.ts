/** Numbers and dates as the app shows them. A missing value is a dash. */
import { modelById } from '../models/registry';
import type { Setting } from '../models/setting';

const orDash = (value: number, text: () => string): string =>
  Number.isFinite(value)
    ? text()
        .replace(/^-(?=[0.]*(?:$|[^\d.]))/, '')
        .replace('-', '−')
    : '–';

export const fixed = (value: number, decimals: number): string => orDash(value, () => value.toFixed(decimals));

export const percent = (value: number, decimals = 2): string =>
  orDash(value, () => `${(100 * value).toFixed(decimals)}%`);

/** A vol difference in basis points, without the unit. */
export const bp = (value: number): string => fixed(1e4 * value, Math.abs(value) < 1e-4 ? 2 : 1);

export const signed = (text: string): string => (/^[0.]*[1-9]/.test(text) ? `+${text}` : text);

export const significant = (value: number, digits = 4): string =>
  orDash(value, () => (Math.abs(value) >= 10 ** digits ? value.toFixed(0) : value.toPrecision(digits)));

/** As short as it can be, as for a strike or a tick. */
export const plain = (value: number, digits = 7): string => orDash(value, () => String(+value.toPrecision(digits)));

const WHOLE = new Intl.NumberFormat('en-US');
export const whole = (value: number): string => WHOLE.format(value);

export const counted = (count: number, one: string, many = `${one}s`): string =>
  `${whole(count)} ${count === 1 ? one : many}`;

export { listed } from '../text-table';

/** Years as 5h, 23d, 4.5m or 2y. */
export function tenor(T: number): string {
  const days = 365 * T;
  if (days < 0.98) return `${plain(24 * days, 2)}h`;
  if (days < 9.95) return `${plain(days, 2)}d`;
  return days < 364.5 ? `${Math.round(days)}d` : `${plain(T, 3)}y`;
}

const DATE = new Intl.DateTimeFormat('en-GB', { day: 'numeric', month: 'short', year: '2-digit', timeZone: 'UTC' });

/** The date as the source wrote it, whatever the reader's time zone. */
export const shortDate = (iso: string): string => DATE.format(Date.parse(iso.slice(0, 10)));

/** A quote time as the source wrote it. */
export const dateAndTime = (iso: string): string => `${shortDate(iso)} ${iso.slice(11, 16)}`.trim();

interface Dated {
  readonly expiry?: string;
  readonly calendarT: number;
}

/** A morning expiry can share its date with an afternoon one. */
const morning = (expiry = ''): string => (/T(0[1-9]|1[01])/.test(expiry) ? ' AM' : '');

export const expiryDate = ({ expiry, calendarT }: Dated): string =>
  expiry ? shortDate(expiry) + morning(expiry) : tenor(calendarT);

export const expiryLabel = (slice: Dated): string =>
  slice.expiry ? `${expiryDate(slice)} · ${tenor(slice.calendarT)}` : tenor(slice.calendarT);

/** The shortest labels that tell the expiries apart. */
export function tenorLabels(slices: readonly Dated[]): string[] {
  const tenors = slices.map(({ calendarT }) => tenor(calendarT));
  const isShared = (i: number): boolean => tenors[i] === tenors[i - 1] || tenors[i] === tenors[i + 1];
  return tenors.map((label, i) => (isShared(i) ? label + morning(slices[i].expiry) : label));
}

/** With two decimals as an exchange shows it, or with more where it is small. */
export const price = (value: number): string =>
  value >= 0.1 || value === +value.toFixed(2) ? fixed(value, 2) : plain(value, 3);

/** A bid and an ask, or the one figure where they are equal. */
export const twoWay = (bid: number, ask: number, format: (value: number) => string): string =>
  bid === ask ? format(bid) : `${format(bid)} / ${format(ask)}`;

/** A difference of vols in vol points. */
export const points = (value: number): string => signed(fixed(100 * value, 2));

/** A model's parameters on one line, as in "H 0.1 · ν 0.3 · ρ −0.7". */
export const parameterText = ({ model, params }: Setting): string =>
  modelById(model)
    .parameters.map(({ name, symbol }) => `${symbol} ${significant(params[name], 3)}`)
    .join(' · ');

const CENTS = new Intl.NumberFormat('en-US', { minimumFractionDigits: 2, maximumFractionDigits: 2 });

/** A value or a risk of any size: whole when it is large, and to four digits when it is small. */
export function amount(value: number): string {
  const size = Math.abs(value);
  if (size >= 10) return orDash(value, () => (size >= 1000 ? whole(Math.round(value)) : CENTS.format(value)));
  return plain(+value.toFixed(8), 4);
}

/** With the digits that its error leaves meaningful. */
export function withError(value: number, error: number): string {
  if (!(error > 0)) return amount(value);
  const decimals = Math.min(10, Math.max(0, Math.ceil(-Math.log10(error / 2.5))));
  return `${fixed(value, decimals)} ± ${fixed(error, decimals)}`;
}

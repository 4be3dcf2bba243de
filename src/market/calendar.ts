/** Calendar rules. A day is a count of days since 1970-01-01. */
import { DAY_MS, dayNumber } from './days';

const [SUNDAY, MONDAY, TUESDAY, THURSDAY, FRIDAY, SATURDAY] = [0, 1, 2, 4, 5, 6];

const weekday = (day: number) => (day + 4) % 7;
const yearOf = (day: number) => new Date(day * DAY_MS).getUTCFullYear();

export const isSaturday = (day: number): boolean => weekday(day) === SATURDAY;
export const isWeekend = (day: number): boolean => isSaturday(day) || weekday(day) === SUNDAY;

/** The first such weekday on or after a date. */
function firstFrom(year: number, month: number, dayOfMonth: number, wanted: number): number {
  const start = dayNumber(year, month, dayOfMonth);
  return start + ((wanted - weekday(start) + 7) % 7);
}

export function thirdFriday(year: number, month: number): number {
  return firstFrom(year, month, 15, FRIDAY);
}

/** The day's year, and its month from 1. */
export const monthOf = (day: number): [number, number] => [yearOf(day), new Date(day * DAY_MS).getUTCMonth() + 1];

const nextMonth = (year: number, month: number): [number, number] => (month < 12 ? [year, month + 1] : [year + 1, 1]);
const lastIn = (year: number, month: number, wanted: number) => firstFrom(...nextMonth(year, month), 1, wanted) - 7;

export const secondFriday = (year: number, month: number): number => thirdFriday(year, month) - 7;
export const lastFriday = (year: number, month: number): number => lastIn(year, month, FRIDAY);

/** India's National Stock Exchange moved from the last Thursday to the last Tuesday in September 2025. */
export function niftyExpiry(year: number, month: number): number {
  return lastIn(year, month, dayNumber(year, month, 1) < dayNumber(2025, 9, 1) ? THURSDAY : TUESDAY);
}

/** The Bombay exchange moved to the last Tuesday in 2025, and to the last Thursday that September. */
function bombayExpiry(year: number, month: number, before2025: number): number {
  return lastIn(year, month, year < 2025 ? before2025 : year === 2025 && month < 9 ? TUESDAY : THURSDAY);
}

export const sensexExpiry = (year: number, month: number): number => bombayExpiry(year, month, FRIDAY);

/** It had left Fridays for Mondays in October 2023. */
export const bankexExpiry = (year: number, month: number): number =>
  bombayExpiry(year, month, dayNumber(year, month, 1) < dayNumber(2023, 10, 1) ? FRIDAY : MONDAY);

export function secondLastWeekday(year: number, month: number): number {
  const end = dayNumber(...nextMonth(year, month), 1);
  return [1, 2, 3, 4].map((back) => end - back).filter((day) => !isWeekend(day))[1];
}

/** VIX options expire on a Wednesday, or a day earlier where that day or the Friday 30 days later is a holiday. */
const vixExpiryOf = (wednesday: number) => wednesday - Number(isUsHoliday(wednesday) || isUsHoliday(wednesday + 30));

export const vixExpiry = (year: number, month: number): number =>
  vixExpiryOf(thirdFriday(...nextMonth(year, month)) - 30);

/** Some vendors date a VIX option by its last day of trading, the Tuesday. */
export const vixSettlement = (day: number): number => (weekday(day) === TUESDAY ? vixExpiryOf(day + 1) : day);

/** Easter is the Sunday after the paschal full moon, whose date this gives from 1900 to 2199. */
function goodFriday(year: number): number {
  const age = (19 * (year % 19) + 24) % 30;
  const fullMoon = dayNumber(year, 3, 21) + (age > 27 ? age - 1 : age);
  return fullMoon + 7 - weekday(fullMoon) - 2;
}

const thanksgiving = (year: number) => firstFrom(year, 11, 22, THURSDAY);

/** The regular holidays of the US exchanges. */
function usHolidays(year: number): (number | false)[] {
  const observed = (month: number, dayOfMonth: number) => {
    const date = dayNumber(year, month, dayOfMonth);
    return weekday(date) === SUNDAY ? date + 1 : isSaturday(date) ? date - 1 : date;
  };
  return [
    observed(1, 1),
    year >= 1998 && firstFrom(year, 1, 15, MONDAY),
    firstFrom(year, 2, 15, MONDAY),
    goodFriday(year),
    firstFrom(year, 5, 25, MONDAY),
    year >= 2022 && observed(6, 19),
    observed(7, 4),
    firstFrom(year, 9, 1, MONDAY),
    thanksgiving(year),
    observed(12, 25),
  ];
}

/** A trading clock asks about every day up to the last expiry, so each year's holidays are worked out once. */
const holidaysByYear = new Map<number, (number | false)[]>();

export function isUsHoliday(day: number): boolean {
  const year = yearOf(day);
  if (!holidaysByYear.has(year)) holidaysByYear.set(year, usHolidays(year));
  return holidaysByYear.get(year)!.includes(day);
}

/** The trading days on which the US exchanges close at 13:00. */
export function isUsHalfDay(day: number): boolean {
  const year = yearOf(day);
  return [dayNumber(year, 7, 3), thanksgiving(year) + 1, dayNumber(year, 12, 24)].includes(day);
}

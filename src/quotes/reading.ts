import type { Quote } from './chain/chain';
import type { Market } from '../market/surface';
import { DROP_REASONS, type DropReason } from './chain/drop-reasons';

/** One snapshot of a quote file. */
export interface Reading {
  readonly surface: Market;
  /** The VIX options, where a file holds those of the S&P 500 and them. */
  readonly vix?: Market;
  /** Where the file excludes quotes, which `surface` lacks: the surface with them, and their strikes in each slice. */
  readonly whole?: { readonly surface: Market; readonly excluded: readonly (readonly number[])[] };
  /** The same for the VIX options. */
  readonly wholeVix?: Reading['whole'];
  /** The name of its file, where an archive holds several without dates. */
  readonly member?: string;
  /** Its number among its day's snapshots, from 1. */
  readonly snapshot: number;
  /** How many of the day's quotes were left out, by reason. */
  readonly dropped: Readonly<Partial<Record<DropReason, number>>>;
  /** Every quote of the day in the file's order, kept or dropped. */
  readonly quotes: readonly Readonly<Quote>[];
  readonly underlying?: string;
  /** What the reader took for granted, in sentences for the user. */
  readonly assumptions: readonly string[];
  /** The ISO date of the quotes, where it is known. */
  readonly day?: string;
  /** Every quote date in the file, rising. Empty where the file has none. */
  readonly days: readonly string[];
  /** Reads another of `days` without parsing the file again. Throws an InputError if it has no usable quote. */
  readDay(day: string, snapshot?: number): Reading;
}

/** A parsed file. One day's faults do not keep the others from being read. */
export interface OpenedQuotes {
  /** Every quote date in the file, rising. Empty where the file has none. */
  readonly days: readonly string[];
  /** How many snapshots one of `days` holds, or a file without dates. */
  snapshotCount(day: string | undefined): number;
  /** Reads the day or time that `date` names, or the latest. Throws an InputError if it has no usable quote. */
  readDay(date: string | undefined, snapshot?: number): Reading;
}

/** One of the assumptions, which the app also shows by itself. */
export const CUT_OFF =
  'The file ends in the middle of a row, so it may be cut off and lack quotes. Left out its last cell.';

/** For example "12 expired, 3 crossed". */
export function describeDropped(dropped: Reading['dropped']): string {
  return (Object.keys(DROP_REASONS) as DropReason[])
    .filter((reason) => dropped[reason])
    .map((reason) => `${dropped[reason]} ${DROP_REASONS[reason]}`)
    .join(', ');
}

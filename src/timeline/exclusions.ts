/** Exclusions say which quotes are bad. They apply to the marks, the fit and every figure. */
import type { Slice, Surface } from '../market/surface';

export interface Exclusions {
  /** The strikes excluded one by one, in step with the market's slices. */
  readonly excluded?: readonly (readonly number[])[];
  /** The indices of the slices that are excluded whole. Each keeps its own excluded strikes for when it is restored. */
  readonly excludedExpiries?: readonly number[];
}

export const NO_EXCLUSIONS: Exclusions = { excluded: undefined, excludedExpiries: undefined };

function excludedStrikes({ slices }: Surface, exclusions: Exclusions, slice: number): Set<number> {
  return new Set(exclusions.excludedExpiries?.includes(slice) ? slices[slice].strikes : exclusions.excluded?.[slice]);
}

/** For each expiry, 1 for every quote that is not excluded. */
export function includedQuotes(surface: Surface, exclusions: Exclusions): Uint8Array[] {
  return surface.slices.map(({ strikes }, slice) => {
    const excluded = excludedStrikes(surface, exclusions, slice);
    if (excluded.size === 0) return new Uint8Array(strikes.length).fill(1);
    return Uint8Array.from(strikes, (strike) => Number(!excluded.has(strike)));
  });
}

/** Whether the expiry is excluded whole, or strike by strike. */
export function isExpiryExcluded(surface: Surface, exclusions: Exclusions, slice: number): boolean {
  return excludedStrikes(surface, exclusions, slice).size >= new Set(surface.slices[slice].strikes).size;
}

function withStrikes({ slices }: Surface, { excluded }: Exclusions, slice: number, strikes: number[]): number[][] {
  return slices.map((_, i) => (i === slice ? strikes : [...(excluded?.[i] ?? [])]));
}

/** Excludes an expiry, or restores it to what it was before. */
export function toggleExpiry(surface: Surface, exclusions: Exclusions, slice: number): Exclusions {
  const { excluded, excludedExpiries = [] } = exclusions;
  if (!isExpiryExcluded(surface, exclusions, slice))
    return { excluded, excludedExpiries: [...excludedExpiries, slice] };
  return {
    excluded: isExpiryExcluded(surface, { excluded }, slice) ? withStrikes(surface, exclusions, slice, []) : excluded,
    excludedExpiries: excludedExpiries.filter((i) => i !== slice),
  };
}

/** Excludes the strikes, or restores them where all of them are excluded already. */
export function toggleStrikes(
  surface: Surface,
  exclusions: Exclusions,
  slice: number,
  strikes: Iterable<number>,
): Exclusions {
  const before = excludedStrikes(surface, exclusions, slice);
  const chosen = new Set(strikes);
  const restore = [...chosen].every((strike) => before.has(strike));
  const after = restore ? [...before].filter((strike) => !chosen.has(strike)) : [...new Set([...before, ...chosen])];
  return {
    excluded: withStrikes(surface, exclusions, slice, after),
    excludedExpiries: exclusions.excludedExpiries?.filter((i) => i !== slice),
  };
}

/** Finds the excluded contracts among quotes that take the place of the old. An expiry that was excluded whole stays so. */
export function carryExclusions(old: Surface, exclusions: Exclusions, next: Surface): Exclusions {
  if (countExclusions(exclusions) === 0) return NO_EXCLUSIONS;
  const elapsed = timeElapsed(old, next);
  const matches = next.slices.map((slice) => old.slices.findIndex((earlier) => sameExpiry(earlier, slice, elapsed)));
  return {
    excluded: next.slices.map(({ strikes }, i) => {
      const before = new Set(exclusions.excluded?.[matches[i]]);
      return [...new Set(strikes)].filter((strike) => before.has(strike));
    }),
    excludedExpiries: [...matches.keys()].filter(
      (i) => matches[i] >= 0 && isExpiryExcluded(old, exclusions, matches[i]),
    ),
  };
}

/** An expiry that is excluded whole counts as one. */
export const countExclusions = ({ excluded = [], excludedExpiries = [] }: Exclusions): number =>
  excluded.flat().length + excludedExpiries.length;

/** Morning and afternoon expiries of one day lie 6.5 hours apart. */
const THREE_HOURS = 3 / 24 / 365;

function sameExpiry(earlier: Slice, later: Slice, elapsed: number): boolean {
  if (earlier.expiry && later.expiry) return Date.parse(earlier.expiry) === Date.parse(later.expiry);
  return Math.abs(earlier.T - elapsed - later.T) < THREE_HOURS;
}

/** For quotes without dates: the least time whose passing lines up the most expiries. */
function timeElapsed(old: Surface, next: Surface): number {
  const matches = (elapsed: number): number =>
    next.slices.filter((later) => old.slices.some((earlier) => sameExpiry(earlier, later, elapsed))).length;
  // The first new expiry was either quoted before, or listed since, and then the second was.
  const shifts = next.slices.slice(0, 2).flatMap((later) => old.slices.slice(0, 12).map(({ T }) => T - later.T));
  const candidates = [0, ...shifts.filter((shift) => shift > 0).sort((a, b) => a - b)];
  const counts = candidates.map(matches);
  return candidates[counts.indexOf(Math.max(...counts))];
}

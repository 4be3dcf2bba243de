import { greatest } from 'd3-array';
import { isMissing } from '../cells/numbers';
import { parseFlag } from '../table/contents';
import type { Facts } from '../table/titles';
import type { Quote } from './chain';
import type { Names } from './underlyings';

/** What a contract delivers. Contracts that deliver the same have the same key. */
export interface Deliverable {
  readonly key: string;
  readonly adjusted: boolean;
}

const UNSTATED: Deliverable = { key: '', adjusted: false };

/** From a row's flag for a non-standard contract and its contract size, either of which may be empty. */
export function deliverableOf(flag: string, size: string, facts: Facts, names: Names): Deliverable {
  const adjusted = names.adjusted || (flag !== '' && !isMissing(flag) && parseFlag(flag) !== false);
  const delivers = size && parseFloat(size) > 0 ? String(parseFloat(size)) : (facts.deliverable ?? '');
  if (adjusted) return { key: `${names.root} ${delivers}`, adjusted };
  return delivers ? { key: delivers, adjusted } : UNSTATED;
}

/** Sorts quotes by what a contract delivers, so that minis and adjusted contracts are never mixed with the rest. */
export class Deliverables {
  private readonly groups = new Map<string, { adjusted: boolean; quotes: Quote[] }>();

  add(quote: Quote, { key, adjusted }: Deliverable): void {
    const group = this.groups.get(key);
    if (group) group.quotes.push(quote);
    else this.groups.set(key, { adjusted, quotes: [quote] });
  }

  /** Keeps the commonest standard kind, and contracts that do not say. A file of adjusted ones keeps its commonest. */
  dropOdd(): void {
    const all = [...this.groups.values()];
    const unstated = this.groups.get('');
    const candidates = all.some(({ adjusted }) => !adjusted)
      ? all.filter((group) => !group.adjusted && group !== unstated)
      : all;
    const usual = greatest(candidates, ({ quotes }) => quotes.length);
    for (const group of all) {
      if (group !== usual && group !== unstated) for (const quote of group.quotes) quote.dropped = 'adjusted';
    }
  }
}

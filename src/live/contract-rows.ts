/** The newest row of each contract in a table. */
import { group } from 'd3-array';
import { parseNumber } from '../quotes/cells/numbers';
import memoize from 'memoize-one';
import type { Quote } from '../quotes/chain/chain';
import type { RowMemory } from '../quotes/chain/written';
import { hasField, type Layout } from '../quotes/table/layout';
import { type Field, STRIKE_FIELDS, TERM_UNITS, UNIT_FIELDS } from '../quotes/table/roles';
import type { Row } from '../quotes/table/row';

type Key = string | number;

export interface Entry extends RowMemory {
  readonly row: Row;
  readonly receivedAt: number;
  /** The contract's row when the whole table was last read, and what the reader made of it. */
  read?: { readonly row: Row; readonly writtenBid: number; readonly quote: Quote };
}

/** Together with the expiry, these tell one contract from another. */
const CONTRACT_FIELDS: readonly Field[] = [...STRIKE_FIELDS, 'type', 'underlying', 'root', 'settlement', 'size'];

/** In years. A time to expiry that has fallen by less is of the same expiry: morning and afternoon lie further apart. */
const SAME_EXPIRY = 3 / 24 / 365;

/** Programs write the same strike as 100 in one batch and as 100.0 in the next. */
const plain = (cell = ''): Key => parseNumber(cell) || cell.trim();

const entryOf = (row: Row, receivedAt: number): Entry => ({ row, receivedAt, written: undefined, read: undefined });

export class ContractRows {
  /** By expiry, and then by the rest of what names a contract. */
  readonly #expiries = new Map<Key, Map<Key, Entry>>();
  readonly #contractColumns: readonly number[];
  readonly #expiryColumn?: number;
  /** The years in one unit of that column, where it counts down to the expiry instead of naming it. */
  readonly #unit?: number;
  /** Most rows are of the same expiry as the one before. */
  readonly #plainExpiry = memoize(plain);
  /** No row arrived before this. */
  #oldest = -Infinity;

  constructor(layout: Layout) {
    const columns = layout.legs.flatMap((leg) => CONTRACT_FIELDS.flatMap((field) => leg.columns[field] ?? []));
    this.#contractColumns = [...new Set(columns)];
    const [leg] = layout.legs;
    const term = hasField(layout, 'expiry', 'contract') ? undefined : UNIT_FIELDS.find((field) => field in leg.columns);
    this.#expiryColumn = leg.columns[term ?? 'expiry'];
    this.#unit = term && TERM_UNITS[term];
  }

  get entries(): Entry[] {
    const all: Entry[] = [];
    for (const entries of this.#expiries.values()) for (const entry of entries.values()) all.push(entry);
    return all;
  }

  /** The same rows, where the columns have turned out to have these roles. */
  under(layout: Layout): ContractRows {
    const contracts = new ContractRows(layout);
    for (const entries of this.#expiries.values())
      for (const { row, receivedAt } of entries.values())
        contracts.#entriesOf(row).set(contracts.#contractOf(row), entryOf(row, receivedAt));
    return contracts;
  }

  /** Whether the row says which contract it is of, and does not leave that to the rows above it. */
  namesContract(row: Row): boolean {
    return this.#expiryColumn === undefined || !!row[this.#expiryColumn]?.trim();
  }

  /** Puts each row in the place of its contract's earlier one, and returns the new entries. */
  replace(rows: readonly Row[], receivedAt: number): Entry[] {
    const added: Entry[] = [];
    this.#oldest = Math.min(this.#oldest, receivedAt);
    const expiries = group(rows, (row) => this.#expiryOf(row));
    for (const [expiry, own] of expiries) {
      if (!this.#expiries.has(expiry)) this.#runDown(expiry, own[0], expiries);
      const entries = this.#entriesOf(own[0]);
      for (const row of own) {
        const entry = entryOf(row, receivedAt);
        const contract = this.#contractOf(row);
        entry.read = entries.get(contract)?.read;
        entries.set(contract, entry);
        added.push(entry);
      }
    }
    return added;
  }

  /** Removes the rows that arrived before this time, and returns how many they were. */
  removeBefore(time: number): number {
    if (time <= this.#oldest) return 0;
    let removed = 0;
    this.#oldest = Infinity;
    for (const [expiry, entries] of this.#expiries) {
      for (const [contract, { receivedAt }] of entries) {
        if (receivedAt >= time) this.#oldest = Math.min(this.#oldest, receivedAt);
        else if (entries.delete(contract)) removed++;
      }
      if (entries.size === 0) this.#expiries.delete(expiry);
    }
    return removed;
  }

  #contractOf(row: Row): Key {
    const columns = this.#contractColumns;
    return columns.length === 1 ? plain(row[columns[0]]) : columns.map((column) => plain(row[column])).join('\t');
  }

  #expiryOf(row: Row): Key {
    return this.#expiryColumn === undefined ? '' : this.#plainExpiry(row[this.#expiryColumn]);
  }

  #entriesOf(row: Row): Map<Key, Entry> {
    const expiry = this.#expiryOf(row);
    if (!this.#expiries.has(expiry)) this.#expiries.set(expiry, new Map());
    return this.#expiries.get(expiry)!;
  }

  /** Where a new time to expiry is an earlier one that has run down a little, the earlier rows take the new time. */
  #runDown(expiry: Key, row: Row, renewed: ReadonlyMap<Key, unknown>): void {
    for (const [earlier, entries] of this.#expiries) {
      const elapsed = (Number(earlier) - Number(expiry)) * (this.#unit ?? NaN);
      if (!(elapsed > 0 && elapsed < SAME_EXPIRY) || renewed.has(earlier)) continue;
      const column = this.#expiryColumn!;
      for (const [contract, entry] of entries)
        entries.set(contract, entryOf(entry.row.with(column, row[column]), entry.receivedAt));
      this.#expiries.delete(earlier);
      this.#expiries.set(expiry, entries);
      return;
    }
  }
}

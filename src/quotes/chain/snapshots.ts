/** Splits a day's rows into snapshots: whole chains that were quoted one after another. */
import { group, groups, sort } from 'd3-array';
import { DAY_MINUTES } from '../../market/days';
import type { QuoteFile } from '../table/file';
import { cellOf } from '../table/layout';
import { type Field, STRIKE_FIELDS, TERM_FIELDS, TERM_UNITS, UNIT_FIELDS } from '../table/roles';
import { recencyOf, type Run } from './days';

/** A snapshot quotes at least this share of the day's contracts. Fewer are updates to the one before. */
const WHOLE = 0.75;

const CONTRACT_FIELDS: readonly Field[] = ['underlying', 'root', 'expiry', 'type', ...STRIKE_FIELDS];

/** Each row's contract, as text that stays the same through a day. */
function contractsIn({ sheet, conventions }: QuoteFile, { section, facts, rows, stamp }: Run): string[] {
  const [leg] = section.layout.legs;
  const fields = CONTRACT_FIELDS.filter((field) => field in leg.columns);
  const unit = 'expiry' in leg.columns ? undefined : UNIT_FIELDS.find((field) => field in leg.columns);
  const titles = [facts.underlying, facts.expiry?.day, facts.side].join();
  return rows.map((at) => {
    const row = sheet.rows[at];
    const cells = fields.map((field) => cellOf(row, leg, field)).join();
    if (!unit) return titles + cells;
    // A time to expiry shortens through the day, so the day that it leads to names the contract.
    const term = cellOf(row, leg, unit);
    const days = 365 * TERM_UNITS[unit] * conventions.number(term) + (stamp?.minute ?? 0) / DAY_MINUTES;
    return `${titles}${cells},${Number.isNaN(days) ? term : Math.floor(days)}`;
  });
}

/** Rows that are each stamped with their own last update repeat no contract, and so stay one snapshot. */
function splitByTime(file: QuoteFile, runs: readonly Run[]): (readonly Run[])[] {
  const byTime = group(runs, ({ stamp }) => recencyOf(stamp));
  if (byTime.size === 1) return [runs];
  const moments = sort(byTime, ([time]) => time).map(([, members]) => ({
    members,
    contracts: members.flatMap((run) => contractsIn(file, run)),
  }));
  const enough = WHOLE * new Set(moments.flatMap(({ contracts }) => contracts)).size;
  const snapshots: Run[][] = [[]];
  let seen = new Set<string>();
  for (const { members, contracts } of moments) {
    const repeats = contracts.filter((contract) => seen.has(contract)).length;
    if (seen.size >= enough && repeats > contracts.length / 2) {
      snapshots.push([]);
      seen = new Set();
    }
    for (const run of members) snapshots.at(-1)!.push(run);
    for (const contract of contracts) seen.add(contract);
  }
  if (seen.size < enough && snapshots.length > 1) snapshots.push(snapshots.splice(-2).flat());
  return snapshots.map((members) => sort(members, ({ rows }) => rows[0]));
}

/** The name of the archive's file that holds these rows. */
export const memberOf = ({ sheet }: QuoteFile, { rows }: Run): string | undefined =>
  sheet.members?.findLast(({ firstRow }) => firstRow <= rows[0])?.name;

/** The files of an archive are parts of one chain while each brings another side, underlying or single expiry. */
function splitByMember(file: QuoteFile, runs: readonly Run[]): (readonly Run[])[] {
  const valuesIn = (members: readonly Run[], fields: readonly Field[], title: (run: Run) => unknown): string[] => {
    const texts = members.flatMap((run) =>
      run.section.layout.legs.flatMap((leg) =>
        run.rows.map((at) => [title(run), ...fields.map((field) => cellOf(file.sheet.rows[at], leg, field))].join()),
      ),
    );
    return [...new Set(texts)];
  };
  const snapshots: Run[][] = [[]];
  let seen = new Set<string>();
  for (const [, members] of groups(runs, (run) => memberOf(file, run))) {
    const terms = valuesIn(members, TERM_FIELDS, ({ facts }) => facts.expiry?.day);
    const parts = valuesIn(members, ['underlying', 'root', 'type'], ({ facts }) => facts.side).map((part) =>
      terms.length > 1 ? part : `${part} ${terms[0]}`,
    );
    if (parts.some((part) => seen.has(part))) {
      snapshots.push([]);
      seen = new Set();
    }
    for (const run of members) snapshots.at(-1)!.push(run);
    for (const part of parts) seen.add(part);
  }
  return snapshots;
}

/** The runs of each of a day's snapshots, the earliest first. Undated files of an archive come in order of name. */
export function splitDay(file: QuoteFile, runs: readonly Run[]): (readonly Run[])[] {
  if (runs.length === 1) return [runs];
  return runs.some(({ stamp }) => stamp) ? splitByTime(file, runs) : splitByMember(file, runs);
}

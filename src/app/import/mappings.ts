/** The roles that the user has given to columns, remembered for each header. */
import type { QuoteOptions } from '../../quotes/options';
import { isRole } from '../../quotes/table/roles';

export type Mappings = Readonly<Record<string, unknown>>;

/** The number is the format's version: a JSON object from headings, as JSON, to roles by column number and any words for a call and a put. */
const KEYS = { quotes: 'smilefit.column-roles.1', positions: 'smilefit.position-roles.1' };

type Subject = keyof typeof KEYS;

export function loadMappings(subject: Subject = 'quotes'): Mappings {
  try {
    return Object(JSON.parse(localStorage.getItem(KEYS[subject]) ?? '{}'));
  } catch {
    return {};
  }
}

/** What is stored for a header, as far as it is sound. */
export function storedRoles<Role>(
  mappings: Mappings,
  headings: readonly string[],
  isSound: (role: unknown) => role is Role,
): Record<string, Role> | undefined {
  const roles = Object.entries(Object(mappings[JSON.stringify(headings)])).filter(
    ([key, role]) => key.startsWith('#') && isSound(role),
  );
  return roles.length > 0 ? (Object.fromEntries(roles) as Record<string, Role>) : undefined;
}

/** What holds for every file with a header. */
type Mapping = Pick<QuoteOptions, 'columns' | 'callWord' | 'putWord'>;

const WORDS = ['callWord', 'putWord'] as const;

/** The options that the user last set for a header of quotes. */
export function mappingFor(mappings: Mappings, headings: readonly string[]): Mapping {
  const stored = Object(mappings[JSON.stringify(headings)]);
  const columns = storedRoles(mappings, headings, isRole);
  const words = WORDS.filter((word) => typeof stored[word] === 'string').map((word) => [word, stored[word]]);
  return { ...(columns && { columns }), ...Object.fromEntries(words) };
}

/** Forgets the header if nothing is set. Returns false where storage is full or forbidden. */
export function rememberMapping(
  headings: readonly string[],
  { columns, callWord, putWord }: Omit<Mapping, 'columns'> & { readonly columns?: object },
  subject: Subject = 'quotes',
): boolean {
  const mappings = loadMappings(subject);
  const mapping = (columns ?? callWord ?? putWord) ? { ...columns, callWord, putWord } : undefined;
  const header = JSON.stringify(headings);
  // Tables with no header have nothing in common but their width.
  if (!headings.some(Boolean) || (!mapping && !(header in mappings))) return true;
  try {
    localStorage.setItem(KEYS[subject], JSON.stringify({ ...mappings, [header]: mapping }));
    return true;
  } catch {
    return false;
  }
}

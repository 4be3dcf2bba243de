/** The roles that the user has given to columns, remembered for each header. */
import type { QuoteOptions } from '../../quotes/options';
import { isRole } from '../../quotes/table/roles';

export type Mappings = Readonly<Record<string, unknown>>;

/** The number is the format's version: a JSON object from headings, as JSON, to roles by column number. */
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
  const roles = Object.entries(Object(mappings[JSON.stringify(headings)])).filter(([, role]) => isSound(role));
  return roles.length > 0 ? (Object.fromEntries(roles) as Record<string, Role>) : undefined;
}

export const mappingFor = (mappings: Mappings, headings: readonly string[]): QuoteOptions['columns'] =>
  storedRoles(mappings, headings, isRole);

/** Forgets the header if `columns` is undefined. Returns false where storage is full or forbidden. */
export function rememberMapping(
  headings: readonly string[],
  columns: object | undefined,
  subject: Subject = 'quotes',
): boolean {
  const mappings = loadMappings(subject);
  const header = JSON.stringify(headings);
  // Tables with no header have nothing in common but their width.
  if (!headings.some(Boolean) || (!columns && !(header in mappings))) return true;
  try {
    localStorage.setItem(KEYS[subject], JSON.stringify({ ...mappings, [header]: columns }));
    return true;
  } catch {
    return false;
  }
}

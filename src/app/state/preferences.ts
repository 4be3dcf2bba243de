import * as z from 'zod/mini';
import { BACKEND_CHOICES } from '../engine/backend-names';

/** In the order of a trader's day. */
export const TABS = ['smiles', 'quotes', 'surface', 'compare', 'book', 'history', 'research'] as const;
export type Tab = (typeof TABS)[number];
export const AXES = ['strike', 'moneyness', 'deviations', 'delta'] as const;

/** How the user likes to look at their work. None of it is undoable, and a bad value falls back to its default. */
const schema = z.object({
  theme: z.catch(z.enum(['system', 'light', 'dark']), 'system'),
  backendChoice: z.catch(z.enum(BACKEND_CHOICES), 'auto'),
  tab: z.catch(z.enum(TABS), 'smiles'),
  axis: z.catch(z.enum(AXES), 'strike'),
  /** The expiry in focus is the one nearest to this many calendar years. */
  focusT: z.catch(z.number().check(z.positive()), 30 / 365),
  liveRefit: z.catch(z.boolean(), false),
  /** Whether smiles show the far wings, or only the strikes that trade. */
  farWings: z.catch(z.boolean(), false),
  /** Whether exported grids are filled beyond the quotes, and whether their deltas are always the same few. */
  extrapolates: z.catch(z.boolean(), false),
  usualDeltas: z.catch(z.boolean(), false),
  showsIntroduction: z.catch(z.boolean(), true),
  showsFitSettings: z.catch(z.boolean(), false),
  showsLimits: z.catch(z.boolean(), false),
  showsClock: z.catch(z.boolean(), false),
  /** Whether the sidebar also shows what belongs to the other views. */
  showsAllControls: z.catch(z.boolean(), false),
  /** Whether the book shows more than the figures that are needed most. */
  showsAllFigures: z.catch(z.boolean(), false),
});
export type Preferences = z.infer<typeof schema>;

const KEY = 'smilefit.preferences.1';

export const pickPreferences = (source: Preferences): Preferences => schema.parse(source);

export function loadPreferences(): Preferences {
  try {
    return schema.parse(JSON.parse(localStorage.getItem(KEY) ?? '{}'));
  } catch {
    return schema.parse({});
  }
}

export function savePreferences(preferences: Preferences): void {
  try {
    localStorage.setItem(KEY, JSON.stringify(preferences));
  } catch {
    // Storage is full or forbidden. Saving the workspace reports that, and preferences are no loss.
  }
}

import en from 'zod/v4/locales/en.js';
import type * as z from 'zod/mini';
import { InputError } from '../../../errors';

/**
 * The one way in for anything that the user stored. `subject` starts the messages: "The link". The schema must take
 * every version from 1 to `newest`.
 */
export function restore<T>(
  subject: string,
  version: unknown,
  newest: number,
  schema: z.ZodMiniType<T>,
  stored: unknown,
): T {
  if (typeof version === 'number' && version > newest) {
    throw new InputError(
      'newer-version',
      `${subject} comes from a newer version of smilefit, which is needed to open it.`,
    );
  }
  if (!(Number.isInteger(version) && Number(version) >= 1))
    throw new InputError('damaged', `${subject} is damaged or cut short: it has no version.`);
  const result = schema.safeParse(stored, { error: en().localeError });
  if (result.success) return result.data;
  const [{ path, message }] = result.error.issues;
  const place = path.length > 0 ? ` at ${path.join('.')}` : '';
  throw new InputError('damaged', `${subject} is damaged${place}: ${message.replace(/\.$/, '')}.`);
}

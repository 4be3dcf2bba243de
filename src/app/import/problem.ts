import { InputError } from '../../errors';
import { UnclearError } from '../../quotes/errors';
import type { QuoteOptions } from '../../quotes/options';

/** Why a file cannot be read. */
export interface Problem {
  readonly message: string;
  /** The setting that would settle it. */
  readonly setting?: keyof QuoteOptions;
  readonly choices: readonly string[];
}

export function problemOf(error: unknown): Problem {
  if (error instanceof UnclearError) return { message: error.message, setting: error.setting, choices: error.choices };
  const message =
    error instanceof InputError ? error.message : `The file could not be read. ${(error as Error).message}`;
  return { message, choices: [] };
}

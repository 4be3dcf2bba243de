import { parametersOf, type Setting } from '../../models/setting';
import { listed } from '../../text-table';
import type { Flag } from '../types';

/** The sentences of the flags that many parameters may have at once. */
export const PARAMETER_FLAGS = {
  undetermined: (symbols: string): string =>
    `The quotes do not determine ${symbols}: quite different values fit about as well.`,
  idle: (symbols: string): string => `The quotes say little about ${symbols}, which a mild prior settled.`,
};

const MOST_NAMED = 6;

/** A fit's flags in words, with one sentence for each such kind. `spans` gives the dates of the curve's steps. */
export function flagMessages(
  fit: Setting & { readonly flags: readonly Flag[] },
  spans: Record<string, string> = {},
): string[] {
  const kinds = Object.entries(PARAMETER_FLAGS)
    .map(([kind, sentence]) => ({ sentence, flags: fit.flags.filter(({ code }) => code === kind) }))
    .filter(({ flags }) => flags.length > 1);
  const single = fit.flags.filter((flag) => !kinds.some(({ flags }) => flags.includes(flag)));
  return [
    ...single.map(({ message, parameter = '' }) =>
      spans[parameter] ? `${message} That is the step ${spans[parameter]}.` : message,
    ),
    ...kinds.map(({ sentence, flags }) => {
      if (flags.length > MOST_NAMED) return sentence(`${flags.length} of the parameters`);
      const named = parametersOf(fit).filter(({ name }) => flags.some((flag) => flag.parameter === name));
      return sentence(listed(named.map(({ symbol }) => symbol)));
    }),
  ];
}

import { useCallback, useMemo } from 'react';
import type { UnitRisk } from '../../book/risks/risk';
import { assembleBook, type BookValue, inPlace } from '../../book/rows';
import type { Unit } from '../../products/unit';
import { engine } from '../state/engines';
import { useJob } from '../state/hooks';
import { useStore } from '../state/store';
import type { BookInputs } from './jobs';
import { type Holdings, selectBookInputs, selectHoldings } from './selectors';
import { type PathJob, usePathJob } from './usePathJob';

/** For units that need no paths. */
export const quickRisksOf = async (inputs: BookInputs, units: readonly Unit[]): Promise<UnitRisk[]> =>
  units.length > 0 ? ((await engine.run('book', 'quick', { name: 'risks', inputs, args: [units] })) as UnitRisk[]) : [];

export interface ValuedBook {
  /** What `book` is the value of. It lags a moment behind an edit. */
  readonly holdings: Holdings;
  readonly book: BookValue;
  /** Whether any of its figures belong to an earlier state. */
  readonly isStale: boolean;
  readonly error?: string;
  readonly exotics: PathJob<'risks'>;
}

/** Calls and puts follow a drag. Exotics wait for its end, and are then refined. */
export function useBook(): ValuedBook {
  const inputs = useStore(selectBookInputs);
  const holdings = useStore(selectHoldings);
  const { exoticUnits } = holdings;
  const quick = useJob(
    useCallback(async () => {
      const units = holdings.quick.map(({ unit }) => unit);
      return inputs && { risks: await quickRisksOf(inputs, units), holdings };
    }, [inputs, holdings]),
  );
  const exotics = usePathJob(
    'risks',
    useMemo((): [readonly Unit[]] | undefined => (exoticUnits.length > 0 ? [exoticUnits] : undefined), [exoticUnits]),
  );

  const shown = quick.value?.holdings ?? holdings;
  const ofQuick = quick.value?.risks;
  const ofExotics = exotics.answers?.args[0] === shown.exoticUnits ? exotics.value : undefined;
  const book = useMemo(() => {
    const risks = Object.assign(inPlace(shown.quick, ofQuick ?? []), inPlace(shown.exotics, ofExotics ?? []));
    return assembleBook(shown.facts, risks);
  }, [shown, ofQuick, ofExotics]);
  const isStale = !inputs || quick.pending || (!!ofExotics && exotics.isStale);
  return { holdings: shown, book, isStale, error: quick.error ?? exotics.error, exotics };
}

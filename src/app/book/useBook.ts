import { useCallback, useMemo } from 'react';
import type { ListedOption } from '../../book/listed';
import type { UnitRisk } from '../../book/risk';
import { assembleBook, type BookValue, contractOf, inPlace } from '../../book/rows';
import { engine } from '../state/engines';
import { useJob } from '../state/hooks';
import { useStore } from '../state/store';
import type { BookInputs } from './jobs';
import { type Holdings, selectBookInputs, selectHoldings } from './selectors';
import { type PathJob, usePathJob } from './usePathJob';

export const listedRisksOf = (inputs: BookInputs, options: readonly ListedOption[]): Promise<UnitRisk[]> =>
  engine.run('book', 'listed', { name: 'listed', inputs, args: [options] }) as Promise<UnitRisk[]>;

/** Of the calls and puts, and then of the positions on the VIX. */
async function risksAtOnce(inputs: BookInputs, { options, vix }: Holdings): Promise<UnitRisk[]> {
  const ofVix = vix.length > 0 ? engine.run('book', 'vix', { name: 'vix', inputs, args: [vix.map(contractOf)] }) : [];
  return (
    await Promise.all([options.length > 0 ? listedRisksOf(inputs, options) : [], ofVix as Promise<UnitRisk[]>])
  ).flat();
}

export interface ValuedBook {
  /** What `book` is the value of. It lags a moment behind an edit. */
  readonly holdings: Holdings;
  readonly book: BookValue;
  /** Whether any of its figures belong to an earlier state. */
  readonly isStale: boolean;
  readonly error?: string;
  readonly exotics: PathJob<'exotics'>;
}

/** Calls and puts follow a drag. Exotics wait for its end, and are then refined. */
export function useBook(): ValuedBook {
  const inputs = useStore(selectBookInputs);
  const holdings = useStore(selectHoldings);
  const { products } = holdings;
  const listed = useJob(
    useCallback(async () => inputs && { risks: await risksAtOnce(inputs, holdings), holdings }, [inputs, holdings]),
  );
  const args = useMemo((): [typeof products] | undefined => (products.length > 0 ? [products] : undefined), [products]);
  const exotics = usePathJob('exotics', args);

  const shown = listed.value?.holdings ?? holdings;
  const isOwn = exotics.answers?.args[0] === shown.products;
  const [ofListed, ofExotics] = [listed.value?.risks, isOwn ? exotics.value : undefined];
  const book = useMemo(() => {
    const risks = Object.assign(
      inPlace([...shown.listed, ...shown.vix], ofListed ?? []),
      inPlace(shown.exotics, ofExotics ?? []),
    );
    return assembleBook(shown.trades, shown.quotes, risks);
  }, [shown, ofListed, ofExotics]);
  const isStale = !inputs || listed.pending || (!!ofExotics && exotics.isStale);
  return { holdings: shown, book, isStale, error: listed.error ?? exotics.error, exotics };
}

import memoize from 'memoize-one';
import { useCallback } from 'react';
import type { MarkedDay } from '../../../timeline/changes';
import { clockRecord } from '../../../market/clock';
import type { Market, Slice } from '../../../market/surface';
import { marksSurface } from '../../../marks/surface';
import { evenGrid } from '../../../math/interpolate';
import { type Setting, settingOf } from '../../../models/setting';
import { NOW, vixExpiries } from '../../../vix/implied';
import type { VixSmile } from '../../../vix/model';
import { engine } from '../../state/engines';
import { type Outcome, useJob } from '../../state/hooks';
import { selectFrame, selectGhostFrame } from '../../state/selectors';
import { type State, useStore } from '../../state/store';
import { selectCboeVix, selectMarkedVix, selectVix } from '../../state/vix';
import { selectClock, selectMarket } from '../../state/snapshot';

export interface VixExpiry {
  readonly T: number;
  readonly quotes?: Slice;
  /** The strikes at which smiles are drawn. */
  readonly grid: Float64Array;
}

const GRID_POINTS = 41;
/** Without quotes, smiles are drawn between these multiples of the index. */
const USUAL_REACH = [0.7, 3];

const expiriesOf = memoize((index: Market, vix: Market | undefined, level: number): VixExpiry[] =>
  vixExpiries(index, vix).map((T, i) => {
    const quotes = vix?.slices[i];
    const [low, high] = quotes
      ? [quotes.strikes[0], quotes.strikes.at(-1)!]
      : USUAL_REACH.map((share) => share * level);
    return { T, quotes, grid: evenGrid(Math.log(0.99 * low), Math.log(1.01 * high), GRID_POINTS).map(Math.exp) };
  }),
);

function selectExpiries(state: State): VixExpiry[] {
  const surface = selectMarket(state);
  const { mid } = surface.slices[0];
  return expiriesOf(surface, selectVix(state), selectCboeVix(state) || 100 * mid[mid.length >> 1]);
}

/** One setting's VIX. Each smile has the vols at its quotes, and then those on its grid. */
export interface VixFrame {
  readonly series: string;
  readonly label: string;
  readonly today: number;
  readonly smiles: readonly VixSmile[];
}

export interface VixLines {
  readonly expiries: readonly VixExpiry[];
  /** From back to front. */
  readonly frames: readonly VixFrame[];
  /** On each expiry's grid. */
  readonly marks?: readonly Float64Array[];
  readonly error?: string;
  readonly isBusy: boolean;
}

const clockOf = memoize(clockRecord);

function useFrame(setting: Setting | undefined, series: string, label: string): Outcome<VixFrame | undefined> {
  const expiries = useStore(selectExpiries);
  const clock = useStore((state) => clockOf(selectMarket(state), selectClock(state)));
  const { value, ...rest } = useJob(
    useCallback(async () => {
      if (!setting) return undefined;
      const strips = expiries.map(({ T, quotes, grid }) => ({
        T,
        strikes: Float64Array.of(...(quotes?.strikes ?? []), ...grid),
      }));
      const [now, ...smiles] = await engine.run(
        'vixSmiles',
        settingOf(setting),
        [{ T: NOW, strikes: new Float64Array() }, ...strips],
        clock,
      );
      return { expiries, today: now.future, smiles };
    }, [setting, expiries, clock]),
  );
  return { ...rest, value: setting && value?.expiries === expiries ? { ...value, series, label } : undefined };
}

const marksOn = ({ market, marks }: MarkedDay, expiries: readonly VixExpiry[]): Promise<Float64Array[]> =>
  marksSurface(marks).price(
    expiries.map(({ T, grid }, i) => ({ T, logMoneyness: grid.map((K) => Math.log(K / market.slices[i].forward)) })),
  );

/** The model's VIX follows a drag, with the calibrated fit's behind it. */
export function useVix(): VixLines {
  const [expiries, marked] = [useStore(selectExpiries), useStore(selectMarkedVix)];
  const ghost = useFrame(useStore(selectGhostFrame)?.setting, 'ghost', 'Calibrated');
  const model = useFrame(useStore(selectFrame)?.setting, 'model', 'Model');
  const marks = useJob(
    useCallback(async () => marked && { expiries, lines: await marksOn(marked, expiries) }, [marked, expiries]),
  );
  const isDragging = useStore((state) => state.gesture !== 'none');
  return {
    expiries,
    frames: [ghost.value, model.value].filter((frame) => !!frame),
    marks: marks.value?.expiries === expiries ? marks.value.lines : undefined,
    error: model.error,
    isBusy: model.pending && !isDragging,
  };
}

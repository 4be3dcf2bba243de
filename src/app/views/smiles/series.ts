import memoize from 'memoize-one';
import { useMemo } from 'react';
import { modelById } from '../../../models/registry';
import { selectFrame, selectGhostFrame, selectMarksFrame, selectPinnedFrame } from '../../state/selectors';
import { selectMarksName } from '../../state/source';
import { useStore } from '../../state/store';
import { type Frame, frameStrips, makeFrame, type MarksFrame } from '../../workspace/frame';
import { type Quoted, selectMarksQuoted, selectModelQuoted } from '../../state/quoted';
import { type LegendItem } from '../../chart/Legend';

/** Priced smiles, with the name and the look that they have in every chart. */
export interface DrawnFrame<F = Frame> {
  readonly frame: F;
  readonly series: string;
  readonly label: string;
}

const formulaOf = memoize(({ shownMarket, setting }: Frame): DrawnFrame | undefined => {
  const { formula } = modelById(setting.model);
  if (!formula) return undefined;
  const strips = frameStrips(shownMarket);
  const priced = strips.map(({ T, logMoneyness }) => ({
    // Far from where it holds, a formula may give a vol below zero.
    vols: logMoneyness.map((k) => Math.max(0, formula.vol(setting.params, T, k)) || NaN),
    exact: new Uint8Array(logMoneyness.length),
  }));
  return { frame: makeFrame(shownMarket, setting, strips, priced), series: 'series-3', label: formula.label };
});

/** The model's well-known approximation at the sliders' setting, if it has one. */
export function useFormula(): DrawnFrame | undefined {
  const frame = useStore(selectFrame);
  return frame && formulaOf(frame);
}

/** From back to front: the pin, the calibrated fit where the sliders have left it, any formula, and the sliders' own setting. */
export function useSeries(): readonly DrawnFrame[] {
  const frame = useStore(selectFrame);
  const ghost = useStore(selectGhostFrame);
  const pinned = useStore(selectPinnedFrame);
  const formula = useFormula();
  return useMemo(
    () =>
      [
        pinned && { frame: pinned, series: 'pinned', label: 'Pinned' },
        ghost && { frame: ghost, series: 'ghost', label: 'Calibrated' },
        formula,
        frame && { frame, series: 'model', label: 'Model' },
      ].filter((series) => !!series),
    [formula, frame, ghost, pinned],
  );
}

export function useMarks(): DrawnFrame<MarksFrame> | undefined {
  const frame = useStore(selectMarksFrame);
  const label = useStore(selectMarksName);
  return useMemo(() => frame && { frame, series: 'marks', label }, [frame, label]);
}

export interface SmileProps {
  /** The models, of which the last has its residuals and errors shown. */
  readonly series: readonly DrawnFrame[];
  readonly marks?: DrawnFrame<MarksFrame>;
}

/** From back to front. */
export const drawn = ({ series, marks }: SmileProps): readonly DrawnFrame<Frame | MarksFrame>[] =>
  marks ? [...series, marks] : series;

/** For a series, where each of its expiries rests on quotes. */
export function useQuotedRanges(): (series: string) => Quoted['byExpiry'] {
  const marks = useStore(selectMarksQuoted);
  const model = useStore(selectModelQuoted);
  return (series) => (series === 'marks' ? marks : model).byExpiry;
}

export const EXTRAPOLATED: LegendItem = { series: 'quote extrapolated', label: 'Beyond the quotes' };

/** A slider for the spot, and the smile after that move under the market's rule and under the model's. */
import { RotateCcw } from 'lucide-react';
import { memo, type ReactElement, useCallback, useMemo } from 'react';
import { create } from 'zustand';
import { smilesOf } from '../../dynamics/moves';
import { followingVol, responsesIn, shapeOf, weightsOf } from '../../dynamics/response';
import { marksOnClock } from '../../marks/surface';
import { interpolate } from '../../math/interpolate';
import { Legend } from '../chart/Legend';
import { Line, Markers } from '../chart/marks';
import { IconButton } from '../controls/IconButton';
import { percent, signed } from '../format';
import { engine } from '../state/engines';
import { useJob } from '../state/hooks';
import { selectFocus, selectFocusExpiry, selectMarksFrame } from '../state/selectors';
import { selectTrading } from '../state/source';
import { useStore } from '../state/store';
import type { Expiry } from '../workspace/shown-market';
import './hedging.css';
import { runHedging } from './run';
import { selectLearned, selectRule, selectRuleText } from './selectors';

const STEPS = 100;
/** The slider reaches one of the expiry's deviations either way, and this far at most. The rules are of small moves. */
const FURTHEST = 0.15;

/** From −1 to 1. It is no part of the user's work, and only what draws it listens to it. */
export const useSpotSlider = create<{ place: number }>(() => ({ place: 0 }));

const spotMoveAt = (place: number, { deviation }: Expiry): number => place * Math.min(deviation, FURTHEST);

interface MovedSmile {
  readonly series: string;
  readonly label: string;
  /** On the expiry's grid. */
  readonly vols: Float64Array;
  /** At the new forward. */
  readonly atTheMoney: number;
}

const LOOKS = { market: 'series-2', model: 'series-3' };

/** The responses are found once, so that a drag only adds them to the marks. */
function useMovedSmiles(): readonly MovedSmile[] {
  const expiry = useStore(selectFocusExpiry);
  const frame = useStore(selectMarksFrame);
  const index = useStore(selectFocus);
  const isTrading = useStore(selectTrading);
  const setting = useStore((state) => state.workspace.setting);
  const rule = useStore((state) => {
    const chosen = selectRule(state);
    return chosen.kind === 'model' ? selectLearned(state) : chosen;
  });
  const move = Math.log1p(
    spotMoveAt(
      useSpotSlider(({ place }) => place),
      expiry,
    ),
  );

  const marks = frame?.marks;
  const strip = useMemo(() => ({ T: expiry.T, logMoneyness: expiry.grid }), [expiry]);
  const ofMarket = useMemo(
    () => marks && responsesIn(shapeOf(smilesOf(marksOnClock(marks, isTrading))(strip.T), strip), weightsOf(rule)),
    [marks, isTrading, strip, rule],
  );
  const { value } = useJob(
    useCallback(
      async () => ({ strip, responses: await runHedging(engine, 'response', setting, strip) }),
      [setting, strip],
    ),
  );
  const line = frame?.smiles[index].line;
  const moved = (series: string, label: string, responses?: Float64Array): MovedSmile[] => {
    if (!line || !responses) return [];
    const vols = line.map((vol, i) => (Number.isNaN(responses[i]) ? NaN : followingVol(vol, responses[i], move)));
    const isOnGrid = move >= expiry.grid[0] && move <= expiry.grid.at(-1)!;
    return [{ series, label, vols, atTheMoney: isOnGrid ? interpolate(expiry.grid, vols, move) : NaN }];
  };
  const name = rule.kind === 'ratio' ? 'Your ratio' : rule.moves > 0 ? 'Market' : 'Prior';
  return [
    ...moved(LOOKS.market, name, ofMarket),
    ...moved(LOOKS.model, 'Model', value?.strip === strip ? value.responses : undefined),
  ];
}

/** `xs` are the places of the expiry's grid along the chart's axis. */
function Lines({ xs }: { xs: Float64Array }): ReactElement {
  const expiry = useStore(selectFocusExpiry);
  const move = Math.log1p(
    spotMoveAt(
      useSpotSlider(({ place }) => place),
      expiry,
    ),
  );
  const forward = interpolate(expiry.grid, xs, move);
  return (
    <g data-testid="moved-smiles">
      {useMovedSmiles().map(({ series, vols, atTheMoney }) => (
        <g key={series}>
          <Line xs={xs} ys={vols} series={series} />
          <Markers xs={[forward]} ys={[atTheMoney]} series={`${series} new-forward`} />
        </g>
      ))}
    </g>
  );
}

export const MovedSmiles = memo(function MovedSmiles({ xs }: { xs: Float64Array }) {
  return useSpotSlider(({ place }) => place !== 0) && <Lines xs={xs} />;
});

function Readout(): ReactElement {
  const items = useMovedSmiles().map(({ series, label, atTheMoney }) => ({
    series,
    label: (
      <>
        {label} <span>{percent(atTheMoney)}</span>
      </>
    ),
  }));
  return (
    <>
      ATM
      <Legend items={items} />
    </>
  );
}

export const SpotSlider = memo(function SpotSlider(): ReactElement {
  const place = useSpotSlider((slider) => slider.place);
  const move = signed(percent(spotMoveAt(place, useStore(selectFocusExpiry)), 1));
  const ruleText = useStore(selectRuleText);
  return (
    <div className="spot-slider" title={`Vols follow the spot ${ruleText}.`}>
      Move the spot
      <input
        type="range"
        aria-label="Move the spot"
        aria-valuetext={move}
        min={-STEPS}
        max={STEPS}
        value={Math.round(STEPS * place)}
        onChange={(event) => useSpotSlider.setState({ place: event.target.valueAsNumber / STEPS })}
      />
      <output>{move}</output>
      {place !== 0 && (
        <>
          <IconButton icon={RotateCcw} label="Put the spot back" onClick={() => useSpotSlider.setState({ place: 0 })} />
          <Readout />
        </>
      )}
    </div>
  );
});

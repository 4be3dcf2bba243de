import { Lock, LockOpen } from 'lucide-react';
import { type KeyboardEvent, memo, type ReactElement, useCallback, useMemo, useState } from 'react';
import type { Parameter } from '../../math/parameter';
import { IconButton } from '../controls/IconButton';
import { NumberField } from '../controls/NumberField';
import { plain, significant } from '../format';
import { setValues, toggleLock } from '../state/actions';
import { beginGesture, endGesture } from '../state/undo';
import { getState, useStore } from '../state/store';
import { valueOf } from '../../models/setting';
import { SLIDER_STEPS, sliderScale, valueAt } from './slider-scale';
import { selectFit } from '../state/snapshot';
import { selectTypicalVariance } from '../state/selectors';

interface Props {
  readonly parameter: Parameter;
  readonly value: number;
  readonly lockable: boolean;
  /** The dates that a step of the curve covers. */
  readonly span?: string;
}

/** A press of an arrow key, in slider steps. With Shift it is one. */
const KEY_STEPS = 5;
const ARROWS: Record<string, 1 | -1> = { ArrowRight: 1, ArrowUp: 1, ArrowLeft: -1, ArrowDown: -1 };

/** A parameter may be named in words, in place of a Greek letter. */
const WORDS = /^[a-z ]{3,}$/;

/** Small numbers lose digits, to fit their boxes. */
function valueText(value: number): string {
  const size = Math.abs(value);
  return size >= 0.01 ? significant(value) : plain(value, size >= 0.001 ? 3 : 2);
}

function errorText(error: number): string {
  if (!(error < 100)) return '∞';
  return error < 1e-4 ? error.toExponential(0) : plain(error, error < 1e-3 ? 1 : 2);
}

export const ParameterRow = memo(function ParameterRow({ parameter, value, lockable, span }: Props): ReactElement {
  const { name, symbol, description } = parameter;
  const locked = useStore((state) => state.workspace.locks.includes(name));
  const fit = useStore(selectFit);
  const [refusal, setRefusal] = useState<string>();
  const variance = useStore(selectTypicalVariance);
  const scale = useMemo(
    () => sliderScale(parameter, fit && { fitted: valueOf(fit, name), variance }),
    [parameter, fit, name, variance],
  );
  const onLock = useCallback(() => toggleLock(name), [name]);

  // Where the other parameters narrow this one's range, the thumb stops at its edge.
  const slideTo = (position: number): void => {
    const [min, max] = parameter.rangeGiven?.(getState().workspace.setting.params) ?? [-Infinity, Infinity];
    setRefusal(setValues({ [name]: Math.min(max, Math.max(min, valueAt(scale, position))) }));
  };
  const release = (): void => {
    setRefusal(undefined);
    endGesture();
  };
  const onKeyDown = (event: KeyboardEvent): void => {
    if (!(event.key in ARROWS)) return;
    event.preventDefault();
    beginGesture();
    slideTo(scale(value) + ARROWS[event.key] * (event.shiftKey ? 1 : KEY_STEPS));
  };

  const error = fit?.standardErrors[name];
  const flagged = fit?.flags.some((flag) => flag.parameter === name);
  return (
    <div className="parameter" role="group" aria-label={symbol}>
      <span className={WORDS.test(symbol) ? 'symbol words' : 'symbol'}>
        {symbol}
        {span && <small>{span}</small>}
      </span>
      <span className="slider">
        {fit && <i style={{ left: `calc(6px + (100% - 12px) * ${scale(valueOf(fit, name)) / SLIDER_STEPS})` }} />}
        <input
          type="range"
          aria-label={`${symbol} slider`}
          aria-valuetext={significant(value)}
          aria-description={description}
          max={SLIDER_STEPS}
          value={Math.round(scale(value))}
          onChange={(event) => slideTo(event.target.valueAsNumber)}
          onPointerDown={beginGesture}
          onPointerUp={release}
          onKeyDown={onKeyDown}
          onKeyUp={(event) => event.key in ARROWS && release()}
          onBlur={() => setRefusal(undefined)}
        />
      </span>
      <NumberField
        label={`${symbol} value`}
        value={value}
        format={valueText}
        step={(direction) => valueAt(scale, scale(value) + direction * KEY_STEPS)}
        onCommit={(typed) => setValues({ [name]: typed })}
      />
      <small className={flagged ? 'doubtful' : undefined} title="Standard error of the calibrated value">
        {error !== undefined && `±${errorText(error)}`}
      </small>
      <IconButton
        icon={locked ? Lock : LockOpen}
        label={`Lock ${symbol}`}
        aria-pressed={locked}
        disabled={!lockable}
        onClick={onLock}
      />
      <p className={refusal ? 'explanation doubtful' : 'explanation'}>
        <b>{symbol}</b> {refusal ?? description}
      </p>
    </div>
  );
});

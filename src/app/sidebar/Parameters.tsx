import { type ReactElement, useState } from 'react';
import { stepAt, stepTimes } from '../../curves/curve';
import type { Parameter } from '../../math/parameter';
import { JUMP_PARAMETERS } from '../../models/jumps/parameters';
import { modelById, switchJumps } from '../../models/registry';
import { counted } from '../format';
import { setMethod } from '../state/actions';
import { selectFocusExpiry, selectStepSpans } from '../state/selectors';
import { useStore } from '../state/store';
import { curveParametersOf, valueOf } from '../../models/setting';
import { DragOptions } from './DragOptions';
import { ParameterRow } from './ParameterRow';
import { PastTrend } from './PastTrend';

/** A curve with more parameters than this shows only the step at the expiry in focus. */
const MAX_SLIDERS = 8;

export function Parameters(): ReactElement {
  const setting = useStore((state) => state.workspace.setting);
  const chosen = useStore((state) => state.workspace.method.model);
  const stripped = useStore((state) => state.workspace.method.curve === 'variance-swap');
  const focusT = useStore((state) => selectFocusExpiry(state).T);
  const spans = useStore(selectStepSpans);
  const locks = useStore((state) => state.workspace.locks);
  const [showsAll, setShowsAll] = useState(false);
  const { curve } = setting;
  const model = modelById(setting.model);
  const diffusion = model.diffusion ?? model;
  const [all, times] = [curveParametersOf(setting), stepTimes(curve)];
  const smooth = all.slice(0, all.length - times.length);
  const steps = all.slice(smooth.length);
  const tooMany = steps.length > 0 && all.length > MAX_SLIDERS;
  const shown = tooMany ? [...smooth, steps[stepAt(times, focusT)]] : all;
  // A locked parameter stays in sight, since it holds the fit.
  const leading = diffusion.parameters.filter(
    ({ name }, i) => i < (diffusion.leading ?? Infinity) || locks.includes(name),
  );
  const others = diffusion.parameters.length - leading.length;

  const rows = (parameters: readonly Parameter[], lockable: boolean): ReactElement[] =>
    parameters.map((parameter) => (
      <ParameterRow
        key={parameter.name}
        parameter={parameter}
        value={valueOf(setting, parameter.name)}
        lockable={lockable}
        span={spans[parameter.name]}
      />
    ));
  return (
    <section className="parameters" aria-label="Parameters">
      <h2>{diffusion.label}</h2>
      {rows(showsAll ? diffusion.parameters : leading, true)}
      {others > 0 && (
        <button type="button" className="more" aria-expanded={showsAll} onClick={() => setShowsAll(!showsAll)}>
          {showsAll ? 'Fewer parameters' : counted(others, 'more parameter')}
        </button>
      )}
      <PastTrend model={diffusion} params={setting.params} />
      <h2>
        <label
          className="check"
          title="Sudden moves of the spot, down and up. They fit short-dated wings, crises and crypto."
        >
          <input
            type="checkbox"
            checked={!!modelById(chosen).diffusion}
            onChange={({ target }) => setMethod({ model: switchJumps(chosen, target.checked) })}
          />
          Jumps
        </label>
      </h2>
      {model.diffusion && rows(JUMP_PARAMETERS, true)}
      {shown.length > 0 && (
        <h2>
          Forward variance{tooMany && (smooth.length > 0 ? ', and the step in focus' : ' at the expiry in focus')}
        </h2>
      )}
      {rows(shown, !stripped)}
      <DragOptions />
      <p className="explanation idle">Point at a parameter to see what it does. A tick marks its calibrated value.</p>
    </section>
  );
}

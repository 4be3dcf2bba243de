import { memo, type ReactElement } from 'react';
import { modelById } from '../../../models/registry';
import { BP_AXIS, PERCENT_AXIS } from '../../chart/scales';
import { Figure } from '../../controls/Figure';
import { Panel } from '../../controls/Panel';
import { bp, percent, whole } from '../../format';
import { beginGesture, endGesture } from '../../state/undo';
import { selectSourceKind } from '../../state/source';
import { useStore } from '../../state/store';
import { setMixing } from '../actions';
import { LinesChart } from '../LinesChart';
import { Refining } from '../positions/Refining';
import { selectMixing } from '../selectors';
import { usePathJob } from '../usePathJob';

const NO_ARGUMENTS: [] = [];
const PLOTTED = ['1W', '1M', '3M', '6M', '1Y', '2Y'];
/** A repricing error above this is worth a warning. */
const POOR = 0.001;

export const LeveragePanels = memo(function LeveragePanels(): ReactElement {
  const [mixing, source] = [useStore(selectMixing), useStore(selectSourceKind)];
  const model = modelById(useStore((state) => state.workspace.setting.model));
  const job = usePathJob('repricing', NO_ARGUMENTS);
  const { tenors = [], deltas = [], deviations = [], rmse = NaN, elapsedMs = NaN } = job.value ?? {};
  const shown = tenors.filter(({ tenor }) => PLOTTED.includes(tenor));
  const remarks = [
    job.error,
    model.diffusion && 'The model’s jumps are left out of it.',
    source === 'model' && 'Prices now come from the model alone, so it gives only the exotics’ risks.',
    rmse > POOR &&
      'The paths miss the marks by over 10 bp: move the slider towards local vol, or choose another model.',
  ];
  return (
    <>
      <Panel
        title="Local-stochastic vol"
        detail="what exotics are valued under"
        tools={<Refining job={job} label="Calibrating the leverage" />}
      >
        <div className="controls" aria-busy={job.isStale}>
          <label>
            Local vol
            <input
              type="range"
              aria-label="Share of the model’s vol of vol"
              aria-valuetext={percent(mixing, 0)}
              max={1}
              step={0.05}
              value={mixing}
              onChange={(event) => setMixing(event.target.valueAsNumber)}
              onPointerDown={beginGesture}
              onPointerUp={endGesture}
            />
            {(model.diffusion ?? model).label}
          </label>
          <b>{percent(mixing, 0)}</b>
          <dl className="figures">
            <Figure
              label="Miss of the marks"
              testId="repricing-error"
              doubtful={rmse > POOR}
              value={`${bp(rmse)} bp`}
            />
            <Figure label="Calibrated in" value={elapsedMs ? `${whole(Math.round(elapsedMs))} ms` : '–'} />
          </dl>
        </div>
        <p className="footnote">
          The model’s vol is multiplied by a leverage, which depends on spot and time, so that its paths reprice the
          marks. {remarks.filter(Boolean).join(' ')}
        </p>
      </Panel>
      <div className="side-by-side">
        <Panel title="Leverage" detail="1 where the model needs no help" busy={job.isStale} className="with-chart" plot>
          <LinesChart
            label="Leverage"
            caption="By deviations from the forward"
            xs={deviations}
            lines={shown.map(({ tenor, leverage }) => ({ label: tenor, ys: leverage }))}
            holding={[0, 1]}
          />
        </Panel>
        <Panel
          title="Repricing error"
          detail="fresh paths less the marks, in bp"
          busy={job.isStale}
          className="with-chart"
          plot
        >
          <LinesChart
            label="Repricing error"
            caption="By put delta"
            xs={deltas}
            lines={shown.map(({ tenor, errors }) => ({ label: tenor, ys: errors }))}
            holding={[-POOR, POOR]}
            xStyle={PERCENT_AXIS}
            yStyle={BP_AXIS}
          />
        </Panel>
      </div>
    </>
  );
});

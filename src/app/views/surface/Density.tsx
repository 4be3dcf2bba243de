import { type ReactElement, useCallback } from 'react';
import { evenGrid } from '../../../math/interpolate';
import { normalDensity } from '../../../math/black';
import { Chart } from '../../chart/Chart';
import { Legend } from '../../chart/Legend';
import { Line, QuotedLine, Rule } from '../../chart/marks';
import { Pointer } from '../../chart/Pointer';
import { extent, useSteadyDomain } from '../../chart/scales';
import { Panel } from '../../controls/Panel';
import { expiryLabel, percent, plain, significant } from '../../format';
import { engine } from '../../state/engines';
import { useJob } from '../../state/hooks';
import { selectFocus, selectFocusExpiry } from '../../state/selectors';
import { useStore } from '../../state/store';
import { ExpiryChooser } from '../ExpiryChooser';
import { selectSource, selectSourceKind, selectSourceName } from '../../state/source';
import { isQuoted } from '../../../surface/quoted';
import { EXTRAPOLATED } from '../smiles/series';
import { selectSourceQuoted } from '../../state/quoted';

const DEVIATIONS = evenGrid(-5, 3.5, 171);

export function Density(): ReactElement {
  const source = useStore(selectSource);
  const series = useStore(selectSourceKind);
  const label = useStore(selectSourceName);
  const expiry = useStore(selectFocusExpiry);
  const range = useStore((state) => selectSourceQuoted(state).byExpiry[selectFocus(state)]);
  const { T, forward, deviation } = expiry;
  const ks = DEVIATIONS.map((z) => z * deviation);
  const job = useCallback(
    async () => source && engine.run('density', source, { T, logMoneyness: DEVIATIONS.map((z) => z * deviation) }),
    [source, T, deviation],
  );
  const { value, pending } = useJob(job);
  const density = value ?? ks.map(() => NaN);
  const lognormal = DEVIATIONS.map((z) => normalDensity(z + deviation / 2) / deviation);
  const y = useSteadyDomain(extent([0], density, lognormal));
  return (
    <Panel title="Implied density" tools={<ExpiryChooser />} busy={pending} plot>
      <Legend
        items={[
          { series, label: `${label}, ${expiryLabel(expiry)}` },
          ks.some((k) => !isQuoted(range, k)) && EXTRAPOLATED,
          { series: 'law', label: 'Lognormal' },
          value?.includes(NaN) && { series: 'none', label: 'No line outside the network’s domain' },
        ]}
      />
      <Chart label="Implied density" caption="By ln(S/F)" x={extent(ks)} y={y}>
        <Rule at={0} />
        <Line xs={ks} ys={lognormal} series="law" />
        <QuotedLine xs={ks} ys={density} series={series} isQuoted={(i) => isQuoted(range, ks[i])} />
        <Pointer
          xs={ks}
          ys={density}
          tip={(i) => ({
            title: `Spot ${plain(forward * Math.exp(ks[i]), 5)} · ${percent(Math.exp(ks[i]), 1)}`,
            rows: [
              ['Density', significant(density[i]) + (isQuoted(range, ks[i]) ? '' : ', extrapolated')],
              ['Lognormal', significant(lognormal[i])],
            ],
          })}
        />
      </Chart>
    </Panel>
  );
}

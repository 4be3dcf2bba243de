import { type ReactElement, useState } from 'react';
import { leadingTarget } from '../../calibration/report/held-ratios';
import type { MoveTenor } from '../../dynamics/moves';
import { Select } from '../controls/choices';
import { Figure } from '../controls/Figure';
import { Panel } from '../controls/Panel';
import { counted } from '../format';
import { useStore } from '../state/store';
import { HoldRatio } from './HoldRatio';
import { NeedsHistory } from './NeedsHistory';
import { MoveScatter, RatioPath, RatiosByTenor } from './RatioPanels';
import { RuleChooser } from './RuleChooser';
import { selectIsLearning, selectLearnedLeft, selectRealised } from './selectors';
import { leftText, ratioText } from './text';

/** What the snapshots up to the open one show of how smiles move. */
export function MovesPage(): ReactElement {
  const realised = useStore(selectRealised);
  const isLearning = useStore(selectIsLearning);
  const left = useStore(selectLearnedLeft);
  const [chosen, choose] = useState<MoveTenor>();
  const shown = realised.find(({ tenor }) => tenor === chosen) ?? realised[leadingTarget(realised)];
  const tenors = Object.fromEntries(realised.map(({ tenor }) => [tenor, tenor])) as Record<MoveTenor, string>;
  return (
    <>
      <Panel
        title="Smile moves"
        detail="up to the open snapshot, with half the weight for every six months back"
        tools={shown && <Select label="Tenor" value={shown.tenor} choices={tenors} onChange={choose} />}
        busy={isLearning}
        className="smile-moves"
      >
        {shown && (
          <dl className="figures">
            <Figure
              label={`Skew-stickiness ratio, ${shown.tenor}`}
              value={ratioText(shown)}
              title="How far the vol at the money has moved with the spot, over the skew. Sticky strike is 1."
              testId="realised-ratio"
            />
            <Figure
              label="Variance left by the learned delta"
              value={leftText(left)}
              note={`of sticky strike’s, over ${counted(left.moves, 'move')}`}
              title="On options from two weeks to two years, each day’s delta learned from the days before it."
              testId="learned-left"
            />
          </dl>
        )}
        {!shown && <NeedsHistory what="A ratio takes four dated snapshots or more, up to the open one." />}
        <RuleChooser />
        <HoldRatio />
      </Panel>
      {shown && (
        <div className="plots wide-plots">
          <RatiosByTenor />
          <RatioPath tenor={shown.tenor} />
          <MoveScatter tenor={shown.tenor} />
        </div>
      )}
    </>
  );
}

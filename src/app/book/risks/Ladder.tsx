import { type ReactElement, useMemo, useState } from 'react';
import { LADDER, ladderShocks } from '../../../book/ladder';
import type { Shock } from '../../../book/valuation/shocks';
import { NumberField } from '../../controls/NumberField';
import { Panel } from '../../controls/Panel';
import { type Column, Table } from '../../controls/Table';
import { amount, plain, signed } from '../../format';
import { selectRuleText } from '../../hedging/selectors';
import { useStore } from '../../state/store';
import type { Held } from '../jobs';
import { Refining } from '../positions/Refining';
import { selectHeld } from '../selectors';
import { usePathJob } from '../usePathJob';

const inPercent = (share: number): string => signed(plain(100 * share));

export function Ladder(): ReactElement {
  const held = useStore(selectHeld);
  const [added, setAdded] = useState<number>();
  const [volsFollow, setVolsFollow] = useState(false);
  const ruleText = useStore(selectRuleText);
  const job = usePathJob(
    'profits',
    useMemo((): [Held, Shock[], boolean] => {
      const spots = [...new Set([...LADDER.spots, (added ?? 0) / 100])].sort((a, b) => a - b);
      return [held, ladderShocks({ ...LADDER, spots }), volsFollow];
    }, [held, added, volsFollow]),
  );
  const shocks = job.answers?.args[1] ?? ladderShocks();
  const profitAt = (spot: number, vol: number): number =>
    job.value?.[shocks.findIndex((shock) => shock.spot === spot && shock.vol === vol)] ?? NaN;
  const columns: Column<number>[] = [
    { title: 'Spot', text: true, cell: (spot) => `${inPercent(spot)}%` },
    ...LADDER.vols.toReversed().map((vol): Column<number> => ({
      title: vol === 0 ? (volsFollow ? 'Vols follow' : 'Vols held') : `Vols ${inPercent(vol)}`,
      cell: (spot) => (
        <span className={profitAt(spot, vol) < 0 ? 'loss' : ''}>{signed(amount(profitAt(spot, vol)))}</span>
      ),
    })),
  ];
  const tools = (
    <>
      <Refining job={job} label="Working out the ladder" />
      <label className="check">
        <input type="checkbox" checked={volsFollow} onChange={() => setVolsFollow(!volsFollow)} />
        Vols follow the spot
      </label>
      <label className="inline">
        Add a shift, %
        <NumberField
          label="Add a shift, %"
          value={added}
          min={-99}
          max={1000}
          onCommit={setAdded}
          onClear={() => setAdded(undefined)}
        />
      </label>
    </>
  );
  return (
    <Panel title="Ladder" detail="profit" tools={tools} busy={job.isStale}>
      <Table label="Ladder" columns={columns} rows={[...new Set(shocks.map(({ spot = 0 }) => spot))]} />
      <p className="footnote">
        {job.error ??
          `${volsFollow ? `Each strike’s vol follows the spot ${ruleText}, and then` : 'Each strike keeps its vol, or'} moves by so many points, down to zero at most.`}
      </p>
    </Panel>
  );
}

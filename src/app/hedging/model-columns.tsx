/** What the Models tab shows of smile moves, with a history open. */
import { type ReactElement, useMemo } from 'react';
import { leadingTarget } from '../../calibration/report/held-ratios';
import type { Fit } from '../../calibration/types';
import { fitPlaces, learnedResponses, leftBy } from '../../dynamics/judge';
import { MOVE_TENORS } from '../../dynamics/moves';
import type { RealisedRatio } from '../../dynamics/ratios';
import type { VarianceLeft } from '../../dynamics/variance-left';
import type { Column } from '../controls/Table';
import { bp, counted, fixed, signed } from '../format';
import { useStore } from '../state/store';
import { HoldRatio } from './HoldRatio';
import { selectMoves, selectRealised } from './selectors';
import { leftText, ratioText } from './text';

interface Row {
  readonly fit?: Pick<Fit, 'heldRatios'>;
  /** In step with `MOVE_TENORS`. */
  readonly ratios?: readonly number[];
  readonly hedge?: VarianceLeft;
}

function useLeadingRatio(): RealisedRatio | undefined {
  const realised = useStore(selectRealised);
  return realised[leadingTarget(realised)];
}

/** There are none without a history. */
export function useHedgeColumns(rows: readonly Row[]): Column<Row>[] {
  const realised = useLeadingRatio();
  if (!realised) return [];
  const ratioOf = ({ ratios }: Row): number => ratios?.[MOVE_TENORS.indexOf(realised.tenor)] ?? NaN;
  const costOf = ({ fit }: Row): number => (fit?.heldRatios ? fit.heldRatios.error - fit.heldRatios.freeError : NaN);
  const cost: Column<Row> = { title: 'Cost of holding, bp', sortBy: costOf, cell: (row) => signed(bp(costOf(row))) };
  return [
    { title: `Ratio, ${realised.tenor}`, sortBy: ratioOf, cell: (row) => fixed(ratioOf(row), 2) },
    ...(rows.some(({ fit }) => fit?.heldRatios) ? [cost] : []),
    {
      title: 'Variance left',
      sortBy: ({ hedge }) => hedge?.share ?? NaN,
      cell: ({ hedge }) => (hedge ? leftText(hedge) : '…'),
    },
  ];
}

/** What to hold those columns against. */
export function MarketBenchmark(): ReactElement | undefined {
  const realised = useLeadingRatio();
  const moves = useStore(selectMoves);
  const left = useMemo(() => {
    const [first] = fitPlaces(moves, 1);
    return leftBy(moves, learnedResponses(moves).fill(undefined, 0, first + 1));
  }, [moves]);
  return (
    <>
      {realised && (
        <p className="remark" data-testid="market-benchmark">
          The market’s skew-stickiness ratio at {realised.tenor} has been <b>{ratioText(realised)}</b>. Over the last{' '}
          {counted(left.moves, 'move')} the learned delta left <b>{leftText(left)}</b> of the sticky-strike delta’s
          variance.
        </p>
      )}
      <HoldRatio />
    </>
  );
}

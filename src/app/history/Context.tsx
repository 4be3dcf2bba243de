import type { ReactElement } from 'react';
import type { Tenor } from '../../analytics/tenors';
import { standingOf, termSlope } from '../../dynamics/context';
import type { Marks } from '../../marks/marks';
import { Figure } from '../controls/Figure';
import { percent, points, whole } from '../format';
import { useStore } from '../state/store';
import type { HistoryDay } from './days';

const slopes = new WeakMap<Marks, number>();

const slopeOf = ({ marks }: HistoryDay): number =>
  marks ? (slopes.get(marks) ?? slopes.set(marks, termSlope(marks)).get(marks)!) : NaN;

function figuresAt(tenor: Tenor) {
  // An extrapolated figure says nothing of the market.
  const quoted = (name: 'atm' | 'riskReversal25') => (day: HistoryDay) => {
    const figures = day.tenors?.find((each) => each.tenor === tenor);
    return figures && !figures.extrapolated?.includes(name) ? figures[name] : NaN;
  };
  return [
    { label: `Implied vol, ${tenor}`, value: quoted('atm'), format: percent },
    {
      label: `Realised vol, past ${tenor}`,
      value: ({ realisedVol = NaN }: HistoryDay) => realisedVol,
      format: percent,
    },
    { label: `Skew: 25Δ risk reversal, ${tenor}`, value: quoted('riskReversal25'), format: points },
    { label: 'Term slope: 6M less 1M', value: slopeOf, format: points },
  ];
}

/** Where the open snapshot stands among those before it. */
export function Context({ days, tenor }: { days: readonly HistoryDay[]; tenor: Tenor }): ReactElement {
  const open = useStore((state) => state.workspace.open);
  const past = days.filter(({ index }) => index <= open);
  return (
    <dl className="figures" data-testid="context">
      {figuresAt(tenor).map(({ label, value, format }) => {
        const { value: now, percentile, earlier } = standingOf(past.map(value));
        const isKnown = Number.isFinite(percentile);
        return (
          <Figure
            key={label}
            label={label}
            value={format(now)}
            note={isKnown && `above ${percent(percentile, 0)} of ${whole(earlier.length)} earlier`}
            title={
              isKnown
                ? `The earlier snapshots ran from ${format(earlier[0])} to ${format(earlier.at(-1)!)}.`
                : undefined
            }
          />
        );
      })}
    </dl>
  );
}

import { type KeyboardEvent, memo, type ReactElement, useEffect, useId, useMemo, useState } from 'react';
import { linePath } from '../../chart/paths';
import { useSize } from '../../chart/size';
import { Panel } from '../../controls/Panel';
import { counted, expiryLabel, fixed, tenorLabels } from '../../format';
import { focusExpiry, stepFocus } from '../../state/actions';
import { useSettled } from '../../state/hooks';
import { selectShownMarket, selectFocus, selectMeter, selectFitted } from '../../state/selectors';
import { useStore } from '../../state/store';
import type { Frame, MarksFrame } from '../../workspace/frame';
import { drawn, type SmileProps } from './series';
import { selectShown } from '../shown';
import { type Positions, positionsOf } from './strike-axis';
import { type Picture, picture, tile, type Tiling } from './tiling';

/**
 * Every expiry as a small picture. To keep a drag cheap, each series is one path over all tiles, and the tiles below
 * it rescale and update their figures when the drag ends.
 */
export function SmileGrid(props: SmileProps): ReactElement {
  const shownMarket = useStore(selectShownMarket);
  const used = useStore(selectFitted);
  const shown = useStore(selectShown);
  const positions = positionsOf(
    shownMarket,
    useStore((state) => state.axis),
  );
  const front = props.series.at(-1)?.frame;
  const settled = useSettled(() => front);
  const pinned = props.series.find(({ series }) => series === 'pinned')?.frame;
  const [box, setBox] = useState<HTMLElement | null>(null);
  const size = useSize(box);
  const count = shownMarket.slices.length;
  const tiling = useMemo(() => tile(count, size), [count, size]);
  const pictures = useMemo(
    () =>
      shownMarket.slices.map((expiry, i) => {
        const spanned = shown[i].map((isShown, j) => isShown & used[i][j]);
        return picture(
          tiling,
          i,
          expiry,
          positions[i],
          spanned.includes(1) ? spanned : shown[i],
          [settled, pinned].map((frame) => frame?.smiles[i]?.vols),
        );
      }),
    [shownMarket, positions, shown, used, settled, pinned, tiling],
  );
  const bands = useMemo(() => pictures.map(({ band }) => band).join(''), [pictures]);
  const sheet = { width: tiling.columns * tiling.width, height: tiling.rows * tiling.height };
  const exact = front?.smiles.map((smile) => (smile.exact.includes(1) ? 'y' : 'n')).join('') ?? '';

  return (
    <Panel
      title="All smiles"
      detail={counted(count, 'expiry', 'expiries') + (front ? ', with the model’s fit error in bp' : '')}
      className="all-smiles"
      plot
    >
      <div className="tiles" ref={setBox}>
        <Tiles tiling={tiling} frame={settled?.shownMarket === shownMarket ? settled : undefined} exact={exact} />
        <svg {...sheet} aria-hidden>
          <path className="band quote" d={bands} />
        </svg>
        {drawn(props).map(({ frame, series }) => (
          <svg key={series} {...sheet} className="layer" aria-hidden>
            <Lines {...{ frame, series, positions, pictures }} />
          </svg>
        ))}
      </div>
    </Panel>
  );
}

const Lines = memo(function Lines(props: {
  frame: Frame | MarksFrame;
  series: string;
  positions: Positions[];
  pictures: Picture[];
}) {
  const { frame, series, positions, pictures } = props;
  const paths = pictures.map(({ x, y, stride }, i) => linePath(positions[i].grid, frame.smiles[i].line, x, y, stride));
  return <path className={`line ${series}`} d={paths.join('')} />;
});

/** A list box whose selection is the expiry in focus. `exact` has a `y` for each expiry that needs the exact pricer. */
const Tiles = memo(function Tiles({ tiling, frame, exact }: { tiling: Tiling; frame?: Frame; exact: string }) {
  const { slices } = useStore(selectShownMarket);
  const used = useStore(selectFitted);
  const focus = useStore(selectFocus);
  const labels = useMemo(() => tenorLabels(slices), [slices]);
  const id = useId();
  const meter = useStore(selectMeter);
  const misfits = frame && meter(frame).byExpiry;

  useEffect(() => {
    const option = document.getElementById(`${id}-${focus}`);
    if (option?.parentElement?.matches(':focus')) option.scrollIntoView({ block: 'nearest' });
  }, [id, focus]);
  const onKeyDown = (event: KeyboardEvent): void => {
    const { columns } = tiling;
    const keys = {
      ArrowLeft: -1,
      ArrowRight: 1,
      ArrowUp: -columns,
      ArrowDown: columns,
      Home: -focus,
      End: slices.length - 1 - focus,
    };
    if (!(event.key in keys)) return;
    event.preventDefault();
    stepFocus(keys[event.key as keyof typeof keys]);
  };

  return (
    <div
      role="listbox"
      aria-label="Expiries"
      aria-activedescendant={`${id}-${focus}`}
      tabIndex={0}
      style={{ gridTemplateColumns: `repeat(${tiling.columns}, ${tiling.width}px)`, gridAutoRows: tiling.height }}
      onKeyDown={onKeyDown}
    >
      {slices.map((expiry, i) => (
        <div
          key={i}
          id={`${id}-${i}`}
          role="option"
          aria-selected={i === focus}
          title={expiryLabel(expiry)}
          className={used[i].includes(1) ? 'tile' : 'tile unused'}
          onClick={() => focusExpiry(i)}
        >
          <b>{labels[i]}</b>
          <span>{misfits && fixed(1e4 * misfits[i].error, 0)}</span>
          {exact[i] === 'y' && <em>exact</em>}
        </div>
      ))}
    </div>
  );
});

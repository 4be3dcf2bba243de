import { polygonContains } from 'd3-polygon';
import { type PointerEvent, type ReactElement, useEffect, useEffectEvent, useRef, useState } from 'react';
import { createPortal } from 'react-dom';
import { beginGesture } from '../state/undo';
import { type Domain, type Plot, usePlot, type Values } from './scales';

type Pixel = [x: number, y: number];

export interface Tip {
  readonly title: string;
  readonly rows: readonly (readonly [label: string, value: string] | false | undefined)[];
}

interface Props {
  /** The points that can be hovered, clicked and lassoed. */
  readonly xs: Values;
  readonly ys: Values;
  readonly tip: (point: number) => Tip;
  readonly onClick?: (point: number) => void;
  readonly onLasso?: (points: number[]) => void;
  /** Gets where the drag began and where it is, in the chart's units. One drag is one undo step. */
  readonly onDrag?: (startX: number, y: number) => void;
  readonly onZoom?: (x: Domain) => void;
}

/** In pixels: a press that moves less is a click, and a click must land this near to its point. */
const CLICK_SLOP = 4;
const CLICK_REACH = 24;

/** Distance up and down counts for less, so that a pointer above a smile still picks the strike below it. */
function nearest({ x, y }: Plot, xs: Values, ys: Values, [px, py]: Pixel): { point: number; distance: number } {
  let best = { point: -1, distance: Infinity };
  for (let point = 0; point < xs.length; point++) {
    const distance = Math.hypot(x(xs[point]) - px, (y(ys[point]) - py) / 3);
    if (distance < best.distance) best = { point, distance };
  }
  return best;
}

/** A chart's last child. It turns pointer input into hover, click, lasso, drag and zoom. */
export function Pointer({ xs, ys, tip, onClick, onLasso, onDrag, onZoom }: Props): ReactElement {
  const plot = usePlot();
  const { x, y, host, holdY } = plot;
  const [hover, setHover] = useState<Pixel>();
  const [lasso, setLasso] = useState<Pixel[]>();
  const tapped = useRef<number>(undefined);
  const trail = useRef<Pixel[]>(undefined);

  const pixelOf = ({ clientX, clientY }: { clientX: number; clientY: number }): Pixel => {
    const { left, top } = host.getBoundingClientRect();
    return [clientX - left, clientY - top];
  };
  const press = (event: PointerEvent): void => {
    if (event.button !== 0) return;
    event.currentTarget.setPointerCapture(event.pointerId);
    trail.current = [pixelOf(event)];
    setHover(trail.current[0]);
    if (!onDrag) return;
    beginGesture();
    // An axis that grew with the value would put a still larger value under the pointer.
    holdY([y.domain()[0], y.domain()[1]]);
  };
  const move = (event: PointerEvent): void => {
    const at = pixelOf(event);
    if (!trail.current) return setHover(at);
    const [start] = trail.current;
    if (trail.current.length === 1 && Math.hypot(at[0] - start[0], at[1] - start[1]) < CLICK_SLOP) return;
    trail.current = [...trail.current, at];
    setHover(undefined);
    if (onLasso) setLasso(trail.current);
    onDrag?.(x.invert(start[0]), y.invert(at[1]));
  };
  const finish = (): void => {
    trail.current = undefined;
    setLasso(undefined);
    holdY(undefined);
  };
  const release = ({ pointerType }: PointerEvent): void => {
    const path = trail.current;
    finish();
    if (path?.length === 1) {
      const { point, distance } = nearest(plot, xs, ys, path[0]);
      // A finger has no hover, so its first tap on a point that could be excluded only shows that point's figures.
      const isLook = pointerType === 'touch' && !!onLasso && tapped.current !== point;
      tapped.current = isLook ? point : undefined;
      if (distance < CLICK_REACH && !isLook) onClick?.(point);
    } else if (path) {
      const caught = Array.from(xs, (_, i) => i).filter((i) => polygonContains(path, [x(xs[i]), y(ys[i])]));
      if (caught.length > 0) onLasso?.(caught);
    }
  };

  const zoom = useEffectEvent((event: WheelEvent) => {
    // Where the page itself scrolls, a plain wheel is left to do that.
    const pageScrolls = document.documentElement.scrollHeight > innerHeight;
    if (!onZoom || (pageScrolls && !event.ctrlKey)) return;
    event.preventDefault();
    const [pivot] = pixelOf(event);
    const [from, to] = x.range().map((edge) => x.invert(pivot + (edge - pivot) * Math.exp(event.deltaY / 500)));
    onZoom([from, to]);
  });
  useEffect(() => {
    // React's own wheel listener is passive, and cannot keep the page still.
    const listener = (event: WheelEvent): void => zoom(event);
    host.addEventListener('wheel', listener, { passive: false });
    return () => host.removeEventListener('wheel', listener);
  }, [host]);

  const point = hover ? nearest(plot, xs, ys, hover).point : -1;
  const at: Pixel = [x(xs[point]), y(ys[point])];
  const [[left, right], [bottom, top]] = [x.range(), y.range()];
  return (
    <>
      {lasso && <polygon className="lasso" points={lasso.join(' ')} />}
      {point >= 0 && <circle className="hovered" cx={at[0]} cy={at[1]} r="4.5" />}
      {point >= 0 && createPortal(<Tooltip {...tip(point)} onLeft={at[0] > (left + right) / 2} />, host)}
      <rect
        className={`pointer ${onDrag ? 'drags' : onLasso ? 'lassoes' : ''}`}
        x={left}
        y={top}
        width={right - left}
        height={bottom - top}
        onPointerDown={press}
        onPointerMove={move}
        onPointerUp={release}
        onPointerCancel={() => {
          finish();
          setHover(undefined);
        }}
        onPointerLeave={({ pointerType }) => pointerType === 'touch' || setHover(undefined)}
      />
    </>
  );
}

/** It sits in the corner away from the pointer, so that it never hides the point. */
function Tooltip({ title, rows, onLeft }: Tip & { onLeft: boolean }): ReactElement {
  return (
    <div role="tooltip" className={`tooltip ${onLeft ? 'on-left' : ''}`}>
      <strong>{title}</strong>
      <dl>
        {rows
          .filter((row) => !!row)
          .map(([label, value]) => (
            <div key={label}>
              <dt>{label}</dt>
              <dd>{value}</dd>
            </div>
          ))}
      </dl>
    </div>
  );
}

import type { Data, Layout, LayoutAxis } from 'plotly.js';
import { type ReactElement, useEffect, useRef, useState, useSyncExternalStore } from 'react';
import { messageOf, warn } from '../../state/notices';
import { useStore } from '../../state/store';

/** The page's colours, resolved, since Plotly cannot read CSS variables. */
export interface Palette {
  readonly panel: string;
  readonly text: string;
  readonly axis: Partial<LayoutAxis> & { ticklabelstandoff: number };
}

/** Plotly renders HTML in its text, so a figure holds only the app's own words, dates and numbers. */
export type Figure = (palette: Palette) => { data: Data[]; layout: Partial<Layout> };

const darkScheme = matchMedia('(prefers-color-scheme: dark)');
const onSchemeChange = (listener: () => void): (() => void) => {
  darkScheme.addEventListener('change', listener);
  return () => darkScheme.removeEventListener('change', listener);
};

/** Plotly is fetched when its first figure is shown. */
const loadPlotly = async () => (await import('./plotly')).default;

async function draw(element: HTMLElement, figure: Figure): Promise<void> {
  const Plotly = await loadPlotly();
  // Each figure draws in a task of its own, so that the page answers in between.
  await new Promise((resolve) => setTimeout(resolve));
  if (!element.isConnected) return;
  const { color: text, backgroundColor: panel, borderColor: grid, fontFamily: family } = getComputedStyle(element);
  const { data, layout } = figure({
    panel,
    text,
    axis: { gridcolor: grid, zeroline: false, ticks: '', ticklabelstandoff: 4, showspikes: false },
  });
  const themed: Partial<Layout> = {
    paper_bgcolor: panel,
    plot_bgcolor: panel,
    font: { family, size: 10.5, color: text },
    margin: { l: 48, r: 8, t: 6, b: 36 },
    width: element.clientWidth,
    height: element.clientHeight,
    showlegend: false,
    uirevision: 'kept',
    ...layout,
  };
  await Plotly.react(element, data, themed, { displayModeBar: false, showTips: false });
}

/** Memoise `figure`. */
export function PlotlyFigure({ label, figure }: { label: string; figure?: Figure }): ReactElement {
  const host = useRef<HTMLDivElement>(null);
  const theme = useStore((state) => state.theme);
  const dark = useSyncExternalStore(onSchemeChange, () => darkScheme.matches);
  // Plotly draws some time after React does. Until then the picture is of the figure before.
  const [drawn, setDrawn] = useState<{ figure?: Figure }>({});

  useEffect(() => {
    const element = host.current!;
    // An observer reports once at the start, which is the first drawing.
    const observer = new ResizeObserver(() => {
      if (!figure) return;
      void draw(element, figure)
        .catch((error) => warn('plot', `${label} could not be drawn. ${messageOf(error)}`))
        .then(() => setDrawn({ figure }));
    });
    observer.observe(element);
    return () => observer.disconnect();
  }, [figure, label, theme, dark]);

  useEffect(() => {
    const element = host.current!;
    return () =>
      void loadPlotly().then(
        (Plotly) => Plotly.purge(element),
        () => {},
      );
  }, []);

  return (
    <div
      ref={host}
      className="plotly-figure"
      role="img"
      aria-label={label}
      aria-busy={!!figure && drawn.figure !== figure}
    />
  );
}

import { Moon, Redo2, Sun, SunMoon, Undo2 } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../controls/IconButton';
import { Menu, MenuItem } from '../controls/Menu';
import { dateAndTime } from '../format';
import { QuoteImport } from '../import/QuoteImport';
import { LiveBar } from '../live/LiveBar';
import { LiveMenu } from '../live/LiveMenu';
import { SAMPLE_LIST, type SampleId } from '../samples/samples';
import { selectSnapshot } from '../state/snapshot';
import { loadSample } from '../state/timeline';
import { redo, undo } from '../state/undo';
import { setState, useStore } from '../state/store';
import { FileMenu } from './FileMenu';
import { Help } from './Help';
import { TimelineBar } from './TimelineBar';

const THEMES = {
  system: { icon: SunMoon, next: 'dark' },
  dark: { icon: Moon, next: 'light' },
  light: { icon: Sun, next: 'system' },
} as const;

export function Header(): ReactElement {
  const { name, market, vix } = useStore(selectSnapshot);
  const generated = useStore((state) => state.workspace.generated);
  const isAlone = useStore((state) => state.workspace.timeline.length === 1);
  const canUndo = useStore((state) => state.past.length > 0);
  const canRedo = useStore((state) => state.future.length > 0);
  const theme = useStore((state) => state.theme);
  return (
    <header className="header">
      <h1>
        <img src="icon.svg" alt="" width="20" height="20" />
        smilefit
      </h1>
      <div className="market">
        <strong data-testid="market-name">{name}</strong>
        {market.underlying && !generated && <span data-testid="underlying">{market.underlying}</span>}
        {vix && <span className="badge">with the VIX</span>}
        {generated && <span className="badge">Generated sample</span>}
        {market.quoteTime && !generated && isAlone && (
          <time dateTime={market.quoteTime}>{dateAndTime(market.quoteTime)}</time>
        )}
      </div>
      <div className="commands">
        <QuoteImport />
        <Menu label="Samples">
          <h2>Generated, not market data</h2>
          {Object.entries(SAMPLE_LIST).map(([id, { label, description }]) => (
            <MenuItem key={id} label={label} hint={description} onSelect={() => loadSample(id as SampleId)} />
          ))}
        </Menu>
        <LiveMenu />
        <FileMenu />
        <IconButton icon={Undo2} label="Undo" disabled={!canUndo} onClick={undo} />
        <IconButton icon={Redo2} label="Redo" disabled={!canRedo} onClick={redo} />
        <IconButton
          icon={THEMES[theme].icon}
          label={`Theme: ${theme}`}
          onClick={() => setState({ theme: THEMES[theme].next })}
        />
        <Help />
      </div>
      <LiveBar />
      <TimelineBar />
    </header>
  );
}

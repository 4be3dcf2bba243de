import { Pause, Play, Square } from 'lucide-react';
import { type ReactElement, useEffect, useState } from 'react';
import { instantOf } from '../../timeline/snapshot';
import { Select } from '../controls/choices';
import { IconButton } from '../controls/IconButton';
import { getState, useStore } from '../state/store';
import { openSnapshotAt } from '../state/timeline';
import { openSnapshot } from '../workspace/workspace';
import { headOf } from './head';
import { Paths } from './Paths';
import { stopLive, togglePause, useLive } from './store';
import './live.css';

const INTERVALS = {
  10: 'Keep one every 10 s',
  60: 'Keep one a minute',
  300: 'Keep one every 5 min',
  1800: 'Keep one every 30 min',
  Infinity: 'Keep no snapshots',
};
const SPEEDS = { 1: '1 a second', 2: '2 a second', 5: '5 a second', 10: '10 a second', 30: '30 a second' };

/** Quotes older than this are shown as doubtful. A quote time is cut to the minute, so a younger one says nothing. */
const OLD_MS = 90_000;

function duration(ms: number): string {
  const seconds = Math.max(0, Math.floor(ms / 1000));
  if (seconds < 120) return `${seconds} s`;
  if (seconds < 7200) return `${Math.floor(seconds / 60)} min`;
  return seconds < 172_800 ? `${Math.floor(seconds / 3600)} h` : `${Math.floor(seconds / 86_400)} days`;
}

/** By the quotes' own time where that is clearly earlier than their arrival, as in a delayed feed. */
function Age({ label, receivedAt }: { label: string; receivedAt: number }): ReactElement {
  const quotedAt = useStore(({ workspace }) =>
    workspace.generated ? NaN : instantOf(headOf(workspace) ?? openSnapshot(workspace)),
  );
  const [now, setNow] = useState(Date.now);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const isDelayed = receivedAt - quotedAt > OLD_MS;
  const age = now - (isDelayed ? quotedAt : receivedAt);
  return (
    <span data-testid="quote-age" className={age > OLD_MS ? 'age doubtful' : 'age'}>
      {label} {duration(age)} old{isDelayed && `, received ${duration(now - receivedAt)} ago`}
    </span>
  );
}

function backToLive(): void {
  const { workspace } = getState();
  openSnapshotAt(workspace.timeline.indexOf(headOf(workspace)!));
}

function SourceControls({ name }: { name: string }): ReactElement {
  const receivedAt = useLive((state) => state.receivedAt);
  const keepEvery = useLive((state) => state.keepEvery);
  const isAway = useStore(({ workspace }) => headOf(workspace) !== openSnapshot(workspace));
  if (receivedAt === undefined) return <span>Waiting for quotes from {name}</span>;
  return (
    <>
      <Select<string>
        label="Snapshots to keep"
        value={String(keepEvery)}
        choices={INTERVALS}
        onChange={(seconds) => useLive.setState({ keepEvery: Number(seconds) })}
      />
      <Age label={isAway ? 'Newest quotes' : 'Quotes'} receivedAt={receivedAt} />
      {isAway && (
        <button type="button" onClick={backToLive}>
          Show them
        </button>
      )}
    </>
  );
}

function ReplayControls(): ReactElement {
  return (
    <Select<string>
      label="Replay speed"
      value={String(useLive((state) => state.replaySpeed))}
      choices={SPEEDS}
      onChange={(speed) => useLive.setState({ replaySpeed: Number(speed) })}
    />
  );
}

/** It is there while a source is followed or the timeline is replayed. */
export function LiveBar(): ReactElement | undefined {
  const session = useLive((state) => state.session);
  const isPaused = useLive((state) => state.isPaused);
  const fault = useLive((state) => state.fault);
  const hasQuotes = useLive((state) => state.receivedAt !== undefined);
  if (!session) return undefined;
  const isReplay = session.kind === 'replay';
  return (
    <section className="live-bar" aria-label="Live">
      <div className="live-controls">
        <b data-testid="live-state" className={isPaused || fault ? 'doubtful' : undefined}>
          {isPaused ? 'Paused' : isReplay ? 'Replay' : fault ? 'Waiting' : 'Live'}
        </b>
        <IconButton icon={isPaused ? Play : Pause} label={isPaused ? 'Resume' : 'Pause'} onClick={togglePause} />
        <IconButton icon={Square} label="Stop" onClick={stopLive} />
        {isReplay ? <ReplayControls /> : <SourceControls name={session.name} />}
      </div>
      <Paths />
      {fault && (
        <p role="status" className="doubtful">
          {fault} {hasQuotes && 'The last good quotes are shown.'}
        </p>
      )}
    </section>
  );
}

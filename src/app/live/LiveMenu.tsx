import { Play } from 'lucide-react';
import type { ReactElement } from 'react';
import { Menu, MenuItem } from '../controls/Menu';
import { useStore } from '../state/store';
import { followDemo, followFile, followServer } from './following';
import { replay } from './replay';

/** Chrome and Edge have it. It gives a handle, through which a file can be read again after it has changed. */
const { showOpenFilePicker } = window as { showOpenFilePicker?(): Promise<FileSystemFileHandle[]> };

async function pickFile(): Promise<void> {
  // It rejects when the user cancels.
  const [handle] = await showOpenFilePicker!.call(window).catch(() => []);
  if (handle) await followFile(handle);
}

export function LiveMenu(): ReactElement {
  const hasTimeline = useStore((state) => state.workspace.timeline.length > 1);
  return (
    <>
      <button
        type="button"
        title="A generated market that ticks through a calm spell and a sell-off"
        onClick={followDemo}
      >
        <Play size={13} aria-hidden /> Demo
      </button>
      <Menu label="Live">
        {showOpenFilePicker ? (
          <MenuItem label="Follow a file…" hint="One that a spreadsheet or a script rewrites" onSelect={pickFile} />
        ) : (
          <p className="live-note">This browser cannot follow a file. Chrome and Edge can, and so can the server.</p>
        )}
        {['127.0.0.1', 'localhost'].includes(location.hostname) ? (
          <MenuItem label="Follow the server" hint="The source of smilefit serve --watch" onSelect={followServer} />
        ) : (
          <p className="live-note">To follow a folder or an address, run smilefit serve --watch.</p>
        )}
        {hasTimeline && <MenuItem label="Replay the timeline" hint="At a speed that you choose" onSelect={replay} />}
      </Menu>
    </>
  );
}

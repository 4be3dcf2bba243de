/** Opens and keeps the user's work: browser storage, saved files and links. */
import memoize from 'memoize-one';
import { shallow } from 'zustand/shallow';
import { readLink } from '../workspace/stored/link';
import { MAX_FILE_MB, readWorkspace, writeWorkspace } from '../workspace/stored/saved-file';
import { hasQuotes, openSnapshot, unmarked, type Workspace } from '../workspace/workspace';
import { takeSetting } from './fitting';
import { loadSample } from './timeline';
import { replace } from './undo';
import { dismiss, messageOf, tell, warn, warnLastingly } from './notices';
import { pickPreferences, savePreferences } from './preferences';
import {
  claimSlot,
  listSlots,
  newSlot,
  readSlot,
  restoreOnReload,
  slotName,
  slotToRestore,
  writeSlot,
} from './storage';
import { getState, setState, subscribe } from './store';

/** The newest state of each slot that has changes to save. */
const unsaved = new Map<string, Workspace>();
let saving = Promise.resolve();

/** The stored copy of this very work, if this tab can have it. Marks follow from the rest, and may have been made since. */
async function storedCopy(workspace: Workspace): Promise<Workspace | undefined> {
  const textOf = (work?: Workspace): string | undefined =>
    work && writeWorkspace({ ...work, timeline: work.timeline.map(unmarked) });
  for (const { id, name } of await listSlots()) {
    const stored = name === slotName(workspace) ? await readSlot(id).catch(() => undefined) : undefined;
    // Reading it back puts a migrated workspace's fields in the stored order.
    if (stored && textOf(stored) === textOf(readWorkspace(name, writeWorkspace(workspace))) && (await claimSlot(id)))
      return { ...stored, slot: id };
  }
  return undefined;
}

export async function openSavedFile(file: File): Promise<void> {
  try {
    if (file.size > MAX_FILE_MB * 1e6)
      throw new Error(`${file.name} is over ${MAX_FILE_MB} MB, too large for a workspace.`);
    const workspace = readWorkspace(file.name, await file.text());
    // Work that is still to be saved must not be taken for its last saved state.
    await saving;
    replace((await storedCopy(workspace).catch(() => undefined)) ?? { ...workspace, slot: newSlot() });
  } catch (error) {
    warn('open', `${messageOf(error)} Your work is unchanged.`);
  }
}

/** Work that has only been opened from this tab's own slot needs no saving. */
let opened: Workspace | undefined;

/** Switches to work in the browser's storage, or to a copy where another tab has it. Says whether it could be read. */
export async function openSlot(id: string): Promise<boolean> {
  try {
    await saving;
    const stored = await readSlot(id);
    const isOwn = await claimSlot(id);
    const workspace = { ...stored, slot: isOwn ? id : newSlot() };
    // Without locks no slot is ever claimed, and every visit would leave a copy.
    opened = isOwn || !navigator.locks ? workspace : undefined;
    setState({ saveStatus: 'saved' });
    replace(workspace);
    return true;
  } catch (error) {
    warnLastingly('storage', `${messageOf(error)} It has been left as it is, and new work is saved beside it.`);
    return false;
  }
}

/** Shows a link's parameters against the quotes that are open. The work that was there stays in its own slot. */
function openLink(): void {
  if (!location.hash.includes('=')) return;
  try {
    const { setting, clock } = readLink(location.hash);
    const { workspace } = getState();
    const { weekendWeight, events } = clock ?? workspace.clock;
    takeSetting(setting, { slot: newSlot(), clock: { trading: !!clock, weekendWeight, events } });
    tell('link', `Showing the link’s parameters against ${openSnapshot(workspace).name}. A link carries no quotes.`);
  } catch (error) {
    warn('link', messageOf(error));
  }
  // Or a reload would apply the link again, over whatever the user has done since.
  history.replaceState(null, '', location.pathname + location.search);
}

/** Otherwise a browser that is short of room may clear the storage without a word. */
const askToKeepStorage = memoize(() => void navigator.storage?.persist());

async function saveChanges(): Promise<void> {
  if (unsaved.size === 0) return;
  // Serialising waits for the change to be painted, and a little longer for a fit that follows from it.
  const isFitting = getState().workspace.fitStatus === 'due';
  await new Promise((resolve) => setTimeout(resolve, isFitting ? 300 : 20));
  for (const [slot, workspace] of unsaved) {
    unsaved.delete(slot);
    try {
      await writeSlot(slot, workspace);
      if (!workspace.generated) askToKeepStorage();
      if (getState().isTicking ? unsaved.size > 0 : getState().workspace !== workspace) continue;
      dismiss('saving');
      setState({ saveStatus: 'saved' });
    } catch (error) {
      const cause = (error as Error)?.name === 'QuotaExceededError' ? 'is full' : 'is not available';
      const text = `The browser’s storage ${cause}, so changes will not survive a reload. Save them to a file.`;
      if (getState().saveStatus !== 'failed') warnLastingly('saving', text);
      setState({ saveStatus: 'failed' });
    }
  }
}

/** Live updates alone are saved no more often than this. What the user does meanwhile is saved at once. */
const SAVE_TICKS_MS = 10_000;

function startSaving(): void {
  let lastSave = { time: -Infinity, past: getState().past };
  subscribe(({ workspace }) => workspace.slot!, restoreOnReload);
  subscribe(
    ({ workspace, gesture, isTicking }) => [gesture === 'moved' ? undefined : workspace, isTicking],
    () => {
      const { workspace, past, future, gesture, saveStatus, isTicking } = getState();
      if (isTicking && past === lastSave.past && performance.now() - lastSave.time < SAVE_TICKS_MS) return;
      const firstSample = saveStatus === 'untouched' && workspace.generated && past.length + future.length === 0;
      if (firstSample || !hasQuotes(workspace) || workspace === opened) return;
      opened = undefined;
      if (saveStatus !== 'failed') setState({ saveStatus: 'saving' });
      if (gesture === 'moved') return;
      unsaved.set(workspace.slot!, workspace);
      lastSave = { time: performance.now(), past };
      saving = saving.then(saveChanges);
    },
    { equalityFn: shallow },
  );
}

export async function startSession(): Promise<void> {
  subscribe(pickPreferences, savePreferences, { equalityFn: shallow });
  startSaving();
  const slot = await slotToRestore().catch(() => undefined);
  if (!slot || !(await openSlot(slot))) await loadSample('calm');
  openLink();
  addEventListener('hashchange', openLink);
}

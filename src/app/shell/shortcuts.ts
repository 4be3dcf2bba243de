import { runExport } from '../export/run';
import { pin, returnToFit, stepFocus } from '../state/actions';
import { stopFitAll } from '../state/fit-all';
import { cancelFit, requestFit } from '../state/fitting';
import { redo, undo } from '../state/undo';
import { cancelLongJob } from '../state/long-jobs';
import { AXES, TABS } from '../state/preferences';
import { getState, setState } from '../state/store';
import { stepSnapshot } from '../state/timeline';
import { hasQuotes } from '../workspace/workspace';

interface Shortcut {
  /** As `keysOf` writes them. */
  readonly keys: readonly string[];
  readonly does: string;
  run(key: string): unknown;
}

export const SHORTCUTS: readonly Shortcut[] = [
  { keys: ['C'], does: 'Calibrate', run: requestFit },
  { keys: ['Escape'], does: 'Cancel what is running', run: () => [cancelFit(), cancelLongJob(), stopFitAll()] },
  { keys: ['F'], does: 'Back to the fit', run: returnToFit },
  { keys: ['P'], does: 'Pin the smiles', run: pin },
  { keys: ['[', ']'], does: 'Earlier or later expiry', run: (key) => stepFocus(key === '[' ? -1 : 1) },
  { keys: [',', '.'], does: 'Earlier or later snapshot', run: (key) => stepSnapshot(key === ',' ? -1 : 1) },
  {
    keys: ['A'],
    does: 'Next strike axis',
    run: () => setState(({ axis }) => ({ axis: AXES[(AXES.indexOf(axis) + 1) % AXES.length] })),
  },
  {
    keys: TABS.map((_, i) => String(i + 1)),
    does: 'Switch view',
    run: (key) => setState({ tab: TABS[Number(key) - 1] }),
  },
  { keys: ['Ctrl+Z'], does: 'Undo', run: undo },
  { keys: ['Ctrl+Shift+Z', 'Ctrl+Y'], does: 'Redo', run: redo },
  { keys: ['Ctrl+S'], does: 'Save the workspace', run: () => runExport((exports) => exports.saveWorkspace()) },
];

function keysOf({ key = '', ctrlKey, metaKey, shiftKey, altKey }: KeyboardEvent): string {
  const name = key.length === 1 ? key.toUpperCase() : key;
  // Some layouts need Alt for brackets.
  if (/^[[\]]$/.test(name) && !metaKey) return name;
  return `${altKey ? 'Alt+' : ''}${ctrlKey || metaKey ? `Ctrl+${shiftKey ? 'Shift+' : ''}` : ''}${name}`;
}

export function onShortcut(event: KeyboardEvent): void {
  const keys = keysOf(event);
  const shortcut = SHORTCUTS.find((candidate) => candidate.keys.includes(keys));
  if (!shortcut || event.defaultPrevented || !hasQuotes(getState().workspace)) return;
  // Letters belong to whatever takes text, and not to a chooser, where they would pick the choice that starts so.
  // Undo and Escape do too, but only while something is half typed.
  const takesText = 'textarea, input:not([type=range], [type=checkbox], [type=radio])';
  const busy = keys.startsWith('Ctrl') || keys === 'Escape' ? '[data-editing=true], textarea' : takesText;
  if ((event.target as Element).matches?.(busy) || document.querySelector('dialog[open], :popover-open')) return;
  event.preventDefault();
  shortcut.run(keys);
}

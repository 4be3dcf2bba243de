import { create } from 'zustand';
import { subscribeWithSelector } from 'zustand/middleware';
import type { Progress } from '../../calibration/types';
import type { Surface } from '../../market/surface';
import type { Setting } from '../../models/setting';
import type { BackendName } from '../engine/backend-names';
import type { JobResult } from '../engine/jobs';
import { allOn, type Routes } from '../engine/routes';
import type { Frame, MarksFrame } from '../workspace/frame';
import { EMPTY_WORKSPACE, type Workspace } from '../workspace/workspace';
import { loadPreferences, type Preferences } from './preferences';

export interface State extends Preferences {
  /** Saved, and undoable. Change it through `undo.ts`. */
  readonly workspace: Workspace;
  readonly past: readonly Workspace[];
  readonly future: readonly Workspace[];
  /** A drag is `held` until it first changes something, and `moved` from then on. */
  readonly gesture: 'none' | 'held' | 'moved';

  /** The sliders' setting, the calibrated fit and the pin, each priced. They may lag behind the workspace. */
  readonly frame?: Frame;
  readonly fitFrame?: Frame;
  readonly pinnedFrame?: Frame;
  readonly marksFrame?: MarksFrame;
  /** The last check for arbitrage, with the setting and the quotes that it was made for. */
  readonly arbitrage?: {
    readonly setting: Setting;
    readonly surface: Surface;
    readonly found?: JobResult<'surfaceArbitrage'>;
    readonly error?: string;
  };
  /** The slice last chosen. It tells apart two expiries of one term. */
  readonly focusIndex?: number;
  /** Whether the Smiles view shows the VIX. By default it does where there are quotes of it. */
  readonly showVix?: boolean;
  /** Whether live updates, or a replay, are changing the quotes several times a second. */
  readonly isTicking?: boolean;
  readonly progress?: Progress;
  /** How many earlier snapshots an anchored fit still waits for. */
  readonly fitsBefore?: number;
  /** The parameters being moved, while a refit around them is outstanding. */
  readonly refitting?: readonly string[];
  /** Whether the GPU that was chosen is an emulated one. */
  readonly isEmulated?: boolean;
  readonly routes: Routes;
  /** The real GPU that was timed against WASM to choose the routes. */
  readonly measuredGpu?: BackendName;
  readonly saveStatus: 'untouched' | 'saving' | 'saved' | 'failed';
}

const preferences = loadPreferences();

export const useStore = create<State>()(
  subscribeWithSelector((): State => ({
    ...preferences,
    routes: allOn(preferences.backendChoice === 'auto' ? 'wasm' : preferences.backendChoice),
    workspace: EMPTY_WORKSPACE,
    past: [],
    future: [],
    gesture: 'none',
    saveStatus: 'untouched',
  })),
);

export const { getState, setState, subscribe } = useStore;

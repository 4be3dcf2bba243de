import { create } from 'zustand';
import type { Setting } from '../../models/setting';

/** What the paths show of one update. */
export interface PathPoint {
  /** The spot, or else the first forward. */
  readonly level: number;
  readonly setting: Setting;
}

/** The source that is being followed, or the replay that is running. */
export interface Session {
  readonly kind: 'source' | 'replay';
  readonly name: string;
  /** Aborting it ends the session. */
  readonly controller: AbortController;
}

export interface LiveState {
  readonly session?: Session;
  readonly isPaused: boolean;
  /** Why the source has nothing good to give. */
  readonly fault?: string;
  /** When the newest quotes on the page were written or arrived, in milliseconds since 1970. */
  readonly receivedAt?: number;
  /** The latest updates, the oldest first. */
  readonly path: readonly PathPoint[];
  /** The seconds between the snapshots that stay on the timeline. */
  readonly keepEvery: number;
  /** Snapshots a second. */
  readonly replaySpeed: number;
}

export const useLive = create<LiveState>(() => ({ isPaused: false, path: [], keepEvery: 300, replaySpeed: 5 }));

/** A minute of ten updates a second. */
export const PATH_POINTS = 600;

export function extendPath(point: PathPoint): void {
  const { path } = useLive.getState();
  const isSameModel = path.at(-1)?.setting.model === point.setting.model;
  useLive.setState({ path: isSameModel ? [...path.slice(1 - PATH_POINTS), point] : [point] });
}

export function stopLive(): void {
  useLive.getState().session?.controller.abort();
  useLive.setState({ session: undefined, isPaused: false, fault: undefined, receivedAt: undefined, path: [] });
}

/** Ends any session that is running, and begins another. */
export function beginSession(kind: Session['kind'], name: string): AbortSignal {
  stopLive();
  const controller = new AbortController();
  useLive.setState({ session: { kind, name, controller } });
  return controller.signal;
}

export const togglePause = (): void => useLive.setState(({ isPaused }) => ({ isPaused: !isPaused }));

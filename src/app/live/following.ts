/** Follows a source: each update is marked and fitted from the last, and takes the place of the head. */
import { sum } from 'd3-array';
import type { Update } from '../../live/update';
import { marksClock } from '../../market/events';
import { quoteCount, withoutContracts } from '../../market/surface';
import { areSameQuotes } from '../../timeline/add';
import { clockOf, quotesInUse } from '../../timeline/snapshot';
import { whole } from '../format';
import { onOtherDay } from '../import/origin';
import { isAbort, messageOf, tell, warn, warnLastingly } from '../state/notices';
import { getState, subscribe } from '../state/store';
import { addQuotes, startWork } from '../state/timeline';
import { amend } from '../state/undo';
import { fitTask, inputsOf } from '../workspace/fits';
import { describeReleased } from '../workspace/held';
import { openSnapshot, withSnapshot, type WorkSnapshot, type Workspace } from '../workspace/workspace';
import { DEMO_BOOK, DEMO_NAME } from './demo';
import { headOf, slidersAfter, withHead } from './head';
import { framesOf, isFree, rest, show, tracePath, until } from './show';
import { demoSource, fileSource, liveWorker, type NextNews, serverSource } from './sources';
import { beginSession, stopLive, useLive } from './store';

/** As many quotes as the page holds with ease. */
const MOST_KEPT_QUOTES = 2_000_000;

let serials = 0;

/** The head of one session, which each update moves on. */
class Head {
  readonly #run;
  readonly #session = ++serials;
  #serial = this.#session;
  /** When the head was last kept. The first quotes always are, since they may be a snapshot that the user had. */
  #keptAt = -Infinity;

  constructor(private readonly signal: AbortSignal) {
    this.#run = liveWorker(signal);
  }

  /** The first quotes join the work as a dropped file's would. */
  begin(update: Update, isDemo: boolean): void {
    if (isDemo) startWork([update], true);
    else addQuotes([update]);
    const live = { session: this.#session, serial: this.#serial };
    amend({ ...withSnapshot(getState().workspace, { live }), ...(isDemo && { book: DEMO_BOOK }) });
  }

  /** Whether the head is still in the work. It is not after other work is opened, or after it is removed. */
  isInWork(): boolean {
    return headOf(getState().workspace, this.#session)?.live!.serial === this.#serial;
  }

  /** Returns false, and shows nothing, where the user has changed meanwhile what the marks and the fit rest on. */
  async take(update: Update): Promise<boolean> {
    const serial = ++serials;
    const keepsOld = this.#isTimeToKeep();
    const advanced = (): { workspace: Workspace; index: number } => {
      const present = getState().workspace;
      const workspace = withHead(present, headOf(present, this.#session)!, update, serial, keepsOld);
      return { workspace, index: workspace.timeline.findIndex(({ live }) => live?.serial === serial) };
    };
    const asked = advanced();
    const inputs = inputsOf(asked.workspace, asked.index);
    const answer = await this.#answer(asked.workspace, asked.index);

    const answered = (): Workspace | undefined => {
      if (!this.isInWork() || !isFree()) return undefined;
      const { workspace, index } = advanced();
      if (inputsOf(workspace, index) !== inputs) return undefined;
      const next = withSnapshot(workspace, answer?.snapshot ?? {}, index);
      if (index !== next.open) return next;
      if (!answer) return { ...next, fitStatus: 'due' };
      const setting = slidersAfter({ ...getState().workspace, locks: answer.locks }, answer.snapshot.fit!);
      return { ...next, setting, locks: answer.locks, fitStatus: 'current' };
    };
    const before = getState().workspace;
    const priced = answered();
    if (!priced) return false;
    const isInView = answer && openSnapshot(priced).live?.serial === serial;
    const frames = isInView ? await framesOf(priced) : undefined;
    const next = getState().workspace === before && isFree() ? priced : answered();
    this.signal.throwIfAborted();
    if (!next || next.open !== priced.open) return false;

    const released = isInView && describeReleased(before, answer.fixed);
    if (released) tell('locks', released);
    show(next, frames);
    this.#serial = serial;
    if (keepsOld) this.#keptAt = performance.now();
    tracePath(headOf(next, this.#session)!);
    return true;
  }

  /** Undefined where there can be no fit. The update is then treated as any other quotes are, which says why. */
  async #answer(workspace: Workspace, index: number) {
    const head = workspace.timeline[index];
    try {
      const { surface, options, record } = fitTask(workspace, index);
      const { marks, fit } = await this.#run('follow', record.method.model, withoutContracts(quotesInUse(head)), {
        marks: { clock: marksClock(clockOf(head, workspace.clock)) },
        fit: options,
        fitted: surface,
      });
      const snapshot: Partial<WorkSnapshot> = { marks, fit: { ...fit, ...record } };
      return { snapshot, fixed: options.fixed, locks: Object.keys(options.fixed) };
    } catch {
      this.signal.throwIfAborted();
      return undefined;
    }
  }

  #isTimeToKeep(): boolean {
    if (this.#keptAt === -Infinity) return true;
    if (performance.now() - this.#keptAt < 1000 * useLive.getState().keepEvery) return false;
    if (sum(getState().workspace.timeline, ({ market }) => quoteCount(market)) < MOST_KEPT_QUOTES) return true;
    useLive.setState({ keepEvery: Infinity });
    warnLastingly('live', `The timeline is full at ${whole(MOST_KEPT_QUOTES)} quotes, so no more snapshots are kept.`);
    return false;
  }
}

async function followSource(name: string, open: (signal: AbortSignal) => NextNews, isDemo = false): Promise<void> {
  const signal = beginSession('source', name);
  const nextNews = open(signal);
  const head = new Head(signal);
  let last: Update | undefined;
  const stopWatching = subscribe(
    ({ workspace }) => workspace.timeline,
    // The head has yet to note the update that it has just shown.
    () => queueMicrotask(() => last && !signal.aborted && !head.isInWork() && stopLive()),
  );
  try {
    for (;;) {
      const { update, fault } = await nextNews();
      signal.throwIfAborted();
      useLive.setState({ fault });
      // News of a fault, or of its end, may repeat the last update.
      if (!update || (update.receivedAt === last?.receivedAt && areSameQuotes(update.market, last.market))) continue;
      if (!last) head.begin(update, isDemo);
      else
        do await until(isFree, signal);
        while (!(await head.take(update)));
      last = update;
      useLive.setState({ receivedAt: update.receivedAt });
      await rest(signal);
      await until(isFree, signal);
    }
  } catch (error) {
    if (signal.aborted || isAbort(error)) return;
    stopLive();
    warn('live', `Stopped following ${name}. ${messageOf(error)}`);
  } finally {
    stopWatching();
  }
}

export const followDemo = (): Promise<void> => followSource(DEMO_NAME, demoSource, true);

export const followServer = (): Promise<void> => followSource('the server', serverSource);

/** The file is read as the user last settled it. */
export function followFile(handle: FileSystemFileHandle): Promise<void> {
  const settled = getState().workspace.timeline.findLast(({ origin }) => origin?.file.name === handle.name)?.origin;
  const options = settled ? onOtherDay(settled.options, undefined) : {};
  return followSource(handle.name, (signal) => fileSource(handle, options, signal));
}

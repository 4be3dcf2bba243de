/** What the user asks for and may wait seconds on. One runs at a time, and ends when its fit is no longer the fit. */
import { proxy } from 'comlink';
import { create } from 'zustand';
import type { JobKind } from '../engine/backend-names';
import type { Engine } from '../engine/engine';
import type { FitListener } from '../engine/jobs';
import { WIDE_STARTS } from '../engine/workloads';
import { bp, counted, percent } from '../format';
import { fitTask } from '../workspace/fits';
import { type FitReport, openSnapshot, withSnapshot } from '../workspace/workspace';
import { parametersOf, settingOf } from '../../models/setting';
import { compareWithExact, recordChecks, useChecks } from './checks';
import { engines } from './engines';
import { edit } from './undo';
import { dismiss, isAbort, messageOf, tell, warn } from './notices';
import { priceFrame } from './pricing';
import { selectShownMarket, selectMeter } from './selectors';
import { getState } from './store';

interface LongJob {
  readonly label: string;
  readonly engine: Engine;
}

interface Report {
  /** From 0 to 1, where it is known. */
  readonly share?: number;
  readonly text?: string;
}

export const useLongJob = create<{ job?: LongJob } & Report>(() => ({}));

export function cancelLongJob(): void {
  useLongJob.getState().job?.engine.stop();
  useLongJob.setState({}, true);
}

useChecks.subscribe(({ frame }, before) => frame !== before.frame && cancelLongJob());

async function runLong(
  label: string,
  kind: JobKind,
  work: (engine: Engine, report: (report: Report) => void) => Promise<void>,
): Promise<void> {
  if (getState().workspace.fitStatus === 'due') return;
  cancelLongJob();
  dismiss('long-job');
  const job = { label, engine: engines[kind] };
  const isCurrent = (): boolean => useLongJob.getState().job === job;
  useLongJob.setState({ job });
  try {
    await work(job.engine, (report) => isCurrent() && useLongJob.setState(report));
  } catch (error) {
    if (!isAbort(error)) warn('long-job', `${label} failed: ${messageOf(error)}`);
  }
  if (!isCurrent()) return;
  // WASM never gives memory back, while a GPU's worker is worth keeping for its compiled shaders.
  if (getState().routes[kind] === 'wasm') job.engine.stop();
  useLongJob.setState({}, true);
}

const byShare = (report: (report: Report) => void): ((share: number) => void) =>
  proxy((share: number) => report({ share, text: percent(share, 0) }));

export const EXACT_CHECK = 'Exact check';

export const simulate = (paths: number): Promise<void> =>
  runLong(EXACT_CHECK, 'monteCarlo', (engine, report) => compareWithExact(engine, paths, byShare(report)));

/** Refits under other weights and strike ranges, to vols drawn within the spreads. */
export const findBands = (): Promise<void> =>
  runLong('Error bands', 'wide', async (engine, report) => {
    const { frame } = useChecks.getState();
    const { workspace } = getState();
    const { fit } = openSnapshot(workspace);
    if (!frame || !fit) return;
    // The fit's own locks, which the user may have changed since: a held parameter has no standard error.
    const locks = parametersOf(fit).flatMap(({ name }) => (name in fit.standardErrors ? [] : name));
    const { surface, options } = fitTask({ ...workspace, setting: fit, locks, method: fit.method });
    const strips = frame.shownMarket.slices.map(({ T, grid }) => ({ T, logMoneyness: grid }));
    const bands = await engine.run('bands', surface, fit, strips, options, byShare(report));
    recordChecks(frame, { bands });
  });

/** A wide search must lower the fit error by more than two runs of one fit differ. */
const BETTER = 0.999;

export const searchWidely = (): Promise<void> =>
  runLong('Wide search', 'wide', async (engine, report) => {
    const { workspace } = getState();
    const { locks } = workspace;
    const { fit: holder } = openSnapshot(workspace);
    if (!holder) return;
    const [shownMarket, meter] = [selectShownMarket(getState()), selectMeter(getState())];
    const method = { ...workspace.method, pricer: 'network' } as const;
    const task = fitTask({ ...workspace, method });
    const options = { ...task.options, starts: WIDE_STARTS };
    const listener: FitListener = ({ evaluations }) => {
      report({ text: counted(evaluations, 'step') });
      return true;
    };
    const fit = await engine.run('fit', method.model, task.surface, options, proxy(listener));
    const errorOf = async (found: Omit<FitReport, 'method'>): Promise<number> =>
      found.vix?.jointError ?? meter(await priceFrame(shownMarket, found)).total.error;
    const error = await errorOf(fit);
    const ratio = error / (await errorOf(holder));
    // The last fit is no rival if it does not hold the locks as they are now.
    const isRival = holder.inputs === fitTask(workspace).record.inputs;
    if (isRival && !(ratio < BETTER)) return tell('long-job', `${WIDE_STARTS} starts found no better fit.`);
    // What the user has locked or moved meanwhile stays, and the better fit is then the dashed line.
    const now = getState().workspace;
    const isUntouched = now.setting === workspace.setting && now.locks === locks;
    if (openSnapshot(now).fit !== holder || now.fitStatus !== 'current') return;
    const { timeline } = withSnapshot(now, { fit: { ...fit, ...task.record, searched: true } });
    edit({ timeline, method, ...(isUntouched && { setting: settingOf(fit) }) });
    const found =
      ratio < BETTER
        ? `${WIDE_STARTS} starts found a better fit: its error is ${bp(error)} bp, ${percent(1 - ratio, 1)} lower.`
        : `${WIDE_STARTS} starts found the best fit with these locks: its error is ${bp(error)} bp.`;
    tell('long-job', isUntouched ? found : `${found} The sliders stay as you set them meanwhile.`);
  });

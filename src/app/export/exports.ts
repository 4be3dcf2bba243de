import { clockRecord, clockStart, DEFAULT_CLOCK } from '../../market/clock';
import { evenGrid } from '../../math/interpolate';
import { asCase } from '../../models/setting';
import { checker, engine } from '../state/engines';
import { tell } from '../state/notices';
import { priceFrame } from '../state/pricing';
import { selectShownMarket, selectMadeMarksFrame, selectMeter, selectMoved, selectIncluded } from '../state/selectors';
import { getState } from '../state/store';
import { writeLink } from '../workspace/stored/link';
import { MAX_FILE_MB, SAVED_FILE_SUFFIX, workspaceParts } from '../workspace/stored/saved-file';
import { toCsv } from '../../export/csv';
import type { Source } from '../engine/source';
import { selectSource, selectSourceName } from '../state/source';
import { quoteRecords, quoteTable } from './tables';
import { selectClock, selectMarket, selectSnapshot } from '../state/snapshot';
import { onlyQuoted } from '../../surface/quoted';
import { selectMarksQuoted, selectModelQuoted, selectSourceQuoted } from '../state/quoted';
import { selectVix, selectVixIncluded } from '../state/vix';
import { makeShownMarket } from '../workspace/shown-market';

/** K/F of the columns of the local vol grid. */
const GRID_MONEYNESS = evenGrid(0.5, 1.5, 41);

export function download(suffix: string, content: BlobPart, type?: string, source?: string): void {
  const stem = (source ?? selectSnapshot(getState()).name).replace(/\.\w+$/, '');
  const href = URL.createObjectURL(new Blob([content], { type }));
  Object.assign(document.createElement('a'), { href, download: stem + suffix }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function saveWorkspace(): void {
  const file = new Blob(workspaceParts(getState().workspace));
  if (file.size > MAX_FILE_MB * 1e6)
    throw new Error(
      `The workspace is over ${MAX_FILE_MB} MB, and such a file could not be opened. Remove some snapshots.`,
    );
  download(SAVED_FILE_SUFFIX, file, 'application/octet-stream');
}

export async function copyLink(): Promise<void> {
  const { setting } = getState().workspace;
  const clock = selectClock(getState());
  const link = writeLink({ setting, clock: clockStart(selectMarket(getState()), clock) ? clock : undefined });
  await navigator.clipboard.writeText(new URL(link, location.href).href);
  tell('link', 'Link copied. It holds the model and its parameters, and no quotes.');
}

/** What the sliders show. A calibration's own findings are in it only while they stand at that calibration. */
export async function saveFit(): Promise<void> {
  const state = getState();
  const { setting, fitStatus, locks, generated } = state.workspace;
  const { name, market, fit } = selectSnapshot(state);
  const { total } = selectMeter(state)(await priceFrame(selectShownMarket(state), setting));
  const calibrated = fitStatus === 'current' && !selectMoved(state);
  const result = {
    ...asCase(calibrated && fit ? { ...fit, inputs: undefined, locks } : setting),
    rmse: total.rmse,
    misfit: total,
    calibrated,
    source: { name, quoteTime: market.quoteTime, generated },
    tradingClock: clockRecord(market, selectClock(state)),
  };
  download('-fit.json', `${JSON.stringify(result)}\n`, 'application/json');
}

export async function saveQuotes(): Promise<void> {
  const state = getState();
  const frame = await priceFrame(selectShownMarket(state), state.workspace.setting);
  const index = quoteRecords(frame.shownMarket, selectIncluded(state), {
    model: frame.smiles,
    marks: selectMadeMarksFrame(state)?.smiles,
    modelRanges: selectModelQuoted(state).byExpiry,
    marksRanges: selectMarksQuoted(state).byExpiry,
  });
  const vix = selectVix(state);
  const ofVix = vix && quoteRecords(makeShownMarket(vix, DEFAULT_CLOCK), selectVixIncluded(state)!);
  download('-quotes.csv', toCsv(quoteTable(index, ofVix)), 'text/csv');
}

/** The chosen source with its name, and that name as it stands in a file's. */
function chosenSource(): { source: Source; name: string; suffix: string } {
  const [source, name] = [selectSource(getState()), selectSourceName(getState())];
  if (!source) throw new Error('There are no marks yet.');
  return { source, name, suffix: `-${name.toLowerCase().replace(/\W+/g, '-')}` };
}

export async function saveVols(ending: '-strike-by-date.csv' | '-delta-by-tenor.csv' | '-vols.xlsx'): Promise<void> {
  const { name: file, market } = selectSnapshot(getState());
  const clock = selectClock(getState());
  const { source, name, suffix } = chosenSource();
  const { extrapolates, usualDeltas } = getState();
  const options = { quoted: extrapolates ? undefined : selectSourceQuoted(getState()).ranges, usualDeltas };
  const format = ending === '-vols.xlsx' ? 'xlsx' : 'csv';
  const files = await checker.run('gridFiles', source, name, market, clock, format, options);
  download(suffix + ending, files[ending], files[ending].type, file);
}

/** A row for each quoted expiry, and a column for each K/F. */
export async function saveLocalVols(): Promise<void> {
  const { slices } = selectShownMarket(getState());
  const { source, suffix } = chosenSource();
  const strips = slices.map(({ T }) => ({ T, logMoneyness: GRID_MONEYNESS.map(Math.log) }));
  const { byExpiry } = selectSourceQuoted(getState());
  const { extrapolates } = getState();
  const grid = (await engine.run('localVols', source, strips)).map((vols, i) =>
    extrapolates ? vols : onlyQuoted(byExpiry[i], strips[i].logMoneyness, vols),
  );
  const rows = slices.map(({ expiry, calendarT, T, forward }, i) => [expiry, calendarT, T, forward, ...grid[i]]);
  download(
    `${suffix}-local-vol.csv`,
    toCsv([['expiry', 'T', 'clock_T', 'forward', ...GRID_MONEYNESS], ...rows]),
    'text/csv',
  );
}

export async function saveImage(panel: HTMLElement, title: string): Promise<void> {
  const { panelImage } = await import('./image');
  download(`-${title.toLowerCase().replace(/\W+/g, '-')}.png`, await panelImage(panel), 'image/png');
}

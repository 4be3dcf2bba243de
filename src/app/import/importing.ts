/** Brings quote files into the timeline. It asks only where a file is unclear. */
import { create } from 'zustand';
import type { QuoteOptions } from '../../quotes/options';
import { CUT_OFF } from '../../quotes/reading';
import type { Failure } from '../../timeline/read';
import { counted, listed, shortDate } from '../format';
import { notify, tell, warn } from '../state/notices';
import { getState, setState } from '../state/store';
import { addQuotes, replaceSnapshots } from '../state/timeline';
import type { WorkSnapshot } from '../workspace/workspace';
import { rememberMapping } from './mappings';
import { OpenFile } from './open-file';
import { isSamePlace, onOtherDay, readOthersAlike } from './origin';
import type { Preview, Result } from './preview';
import type { FileSnapshot, Source } from './snapshots';

export interface Review {
  readonly file: OpenFile;
  readonly preview: Preview;
  /** Takes the reading that the user accepts, or nothing if they pass the file over. */
  readonly onDone: (accepted?: Preview) => void;
}

interface Importing {
  /** The file whose worker is open, and how far it has been read. */
  readonly file?: OpenFile;
  readonly share?: number;
  readonly review?: Review;
}

export const useImporting = create<Importing>(() => ({}));

/** Gives up on the files that are being read. What was waiting for them never goes on. */
export function cancelImport(): void {
  useImporting.getState().file?.close();
  useImporting.setState({}, true);
}

function begin(source: File): OpenFile {
  cancelImport();
  const file = new OpenFile(source);
  useImporting.setState({ file, share: 0 });
  return file;
}

// Progress comes by another channel than the result, and can arrive after it.
const progressOf = (file: OpenFile) => (share: number) => {
  if (useImporting.getState().file === file) useImporting.setState({ share });
};

type Accepted = Preview & { readonly result: Result };

/** The file's reading, after the user has seen it if it is unclear or if `isShown`. */
async function acceptedReading(
  file: OpenFile,
  isShown: boolean,
  options?: QuoteOptions,
): Promise<Accepted | undefined> {
  let preview: Preview | undefined = await file.read(progressOf(file), options);
  if (isShown || !preview.result) {
    const first = preview;
    preview = await new Promise((onDone) => useImporting.setState({ review: { file, preview: first, onDone } }));
    useImporting.setState({ review: undefined });
  }
  if (!preview?.result || !preview.table) return undefined;
  if (!rememberMapping(preview.table.headings, preview.options))
    tell('roles', 'This browser would not store the column roles.');
  return { ...preview, result: preview.result };
}

const fromFile = (file: File, snapshot: FileSnapshot): WorkSnapshot => ({
  ...snapshot,
  origin: { ...snapshot.origin, file },
});

interface Read {
  readonly snapshots: readonly WorkSnapshot[];
  /** The one that the user saw, or else the file's last. */
  readonly shown: WorkSnapshot;
  readonly failures: readonly (Failure & { readonly file: File; readonly options: QuoteOptions })[];
}

async function allSnapshots(
  open: OpenFile,
  { options, result }: Accepted,
  corrected: readonly Source[],
): Promise<Read> {
  const { file } = open;
  const shown = fromFile(file, result.snapshot);
  if (result.snapshotCount === 1) return { snapshots: [shown], shown, failures: [] };
  const { origin } = result.snapshot;
  const { snapshots, failures } = await open.readAll(options, [origin, ...corrected], progressOf(open));
  const all = snapshots.map((snapshot) => fromFile(file, snapshot));
  return {
    snapshots: all,
    shown: all.find((snapshot) => isSamePlace(snapshot.origin!.place, origin.place)) ?? shown,
    failures: failures.map((failure) => ({ ...failure, file, options })),
  };
}

const NAMED_FAILURES = 5;

function report(snapshots: Read['snapshots'], failures: Read['failures']): void {
  if (snapshots.some(({ notes }) => notes.includes(CUT_OFF))) warn('cut-off', CUT_OFF);
  if (failures.length === 0) return;
  const [{ file, options, date, snapshot, problem }] = failures;
  const names = failures.slice(0, NAMED_FAILURES).map((each) => (each.date ? shortDate(each.date) : each.name));
  const more = failures.length > names.length ? [`${failures.length - names.length} more`] : [];
  const text = `Left out ${counted(failures.length, 'snapshot')} that could not be read: ${listed([...names, ...more])}. ${problem}`;
  const run = (): void => void correctFile(file, { ...onOtherDay(options, date), snapshot });
  notify({ topic: 'unread', tone: 'problem', text, action: { label: 'Correct it', run } });
}

/** Adds every snapshot of these files in one step. */
export async function importFiles(files: readonly File[]): Promise<void> {
  const read: Read[] = [];
  for (const source of files) {
    const file = begin(source);
    const accepted = await acceptedReading(file, false);
    if (accepted) read.push(await allSnapshots(file, accepted, []));
  }
  cancelImport();
  if (read.length === 0) return;
  const snapshots = read.flatMap((each) => each.snapshots);
  addQuotes(snapshots, read.length === 1 ? read[0].shown : undefined);
  setState({ showsIntroduction: false });
  report(
    snapshots,
    read.flatMap(({ failures }) => failures),
  );
}

/** Shows how a snapshot was read. A correction that concerns the whole file reads all of its snapshots again. */
export async function correctFile(source: File, options: QuoteOptions): Promise<void> {
  const file = begin(source);
  const accepted = await acceptedReading(file, true, options);
  if (!accepted) return cancelImport();
  const isWhole = !readOthersAlike(options, accepted.options);
  const ofFile = (): WorkSnapshot[] => getState().workspace.timeline.filter(({ origin }) => origin?.file === source);
  const sources = ofFile().map(({ origin }) => ({ ...origin!, file: undefined }));
  const one = fromFile(source, accepted.result.snapshot);
  const { snapshots, shown, failures } = isWhole
    ? await allSnapshots(file, accepted, sources)
    : { snapshots: [one], shown: one, failures: [] };
  cancelImport();
  const old = ofFile();
  replaceSnapshots(
    snapshots,
    ({ origin }) => old.find((snapshot) => isSamePlace(snapshot.origin!.place, origin!.place)),
    shown,
    ({ origin }) => isWhole && origin?.file === source,
  );
  report(snapshots, failures);
}

/** Takes positions from files and from text. It asks only where something is unclear, refused or in doubt. */
import { create } from 'zustand';
import type { Position } from '../../../book/position';
import { describeAside, type PositionReading } from '../../../book/read/reading';
import type { Market } from '../../../market/surface';
import { counted } from '../../format';
import { loadMappings, rememberMapping } from '../../import/mappings';
import { messageOf, tell, warn } from '../../state/notices';
import { selectMarket } from '../../state/snapshot';
import { getState } from '../../state/store';
import { useTicket } from '../../state/ticket';
import { addLevels, addPositions } from '../actions';
import { selectPositions } from '../selectors';
import type { Corrections, PositionPreview } from './preview';
import { askReader, stopReader } from './reader';

export interface Import {
  readonly file: File;
  readonly preview: PositionPreview;
  /** Its positions, once they are in the book. A second look at the file replaces them. */
  readonly booked?: readonly Position[];
  readonly onAdded?: () => void;
}

interface ImportState {
  /** The name of the file that is being read. */
  readonly reading?: string;
  /** The file that is shown to the user for correction. */
  readonly reviewed?: Import;
  readonly last?: Import;
}

export const usePositionImport = create<ImportState>(() => ({}));

/** No file of positions is larger, so that of a long history of quotes is not read twice. */
const LARGEST_BOOK_BYTES = 20e6;

const openMarket = (): Market => selectMarket(getState());

async function whileReading<Result>(file: File, work: Promise<Result>): Promise<Result> {
  usePositionImport.setState({ reading: file.name });
  return work.finally(() => usePositionImport.setState({ reading: undefined }));
}

export function cancelImport(): void {
  if (usePositionImport.getState().reading) stopReader();
  usePositionImport.setState({ reading: undefined, reviewed: undefined });
}

const failed = (options: Corrections, error: unknown): PositionPreview => ({
  options,
  problem: { message: messageOf(error), choices: [] },
});

function previewFor(file: File, corrections?: Corrections): Promise<PositionPreview> {
  const preview = askReader((reader) => reader.open(file, openMarket(), loadMappings('positions'), corrections));
  return whileReading(file, preview).catch((error) => failed({}, error));
}

export const revise = (corrections: Corrections): Promise<PositionPreview> =>
  askReader((reader) => reader.revise(corrections, openMarket())).catch((error) => failed(corrections, error));

/** Titles and totals are not worth a notice. */
const summaryOf = ({ positions, setAside }: PositionReading): string =>
  [
    `Added ${counted(positions.length, 'position')}.`,
    ...describeAside(setAside.filter(({ reason }) => reason !== 'remark')),
  ].join(' ');

export function acceptImport({ file, preview, booked = [], onAdded }: Import): void {
  const { reading, table, options, problem } = preview;
  if (!reading || !table || problem) return;
  usePositionImport.setState({ reviewed: undefined });
  if (!addPositions(reading.positions, booked)) return;
  const isRemembered = rememberMapping(table.headings, options, 'positions');
  const roles = isRemembered
    ? ' Used the column roles that you set for this header.'
    : ' This browser would not store the column roles.';
  tell('book', summaryOf(reading) + (options.columns ? roles : ''));
  usePositionImport.setState({
    last: { file, preview, booked: selectPositions(getState()).slice(-reading.positions.length) },
  });
  onAdded?.();
}

const isClear = ({ reading, problem }: PositionPreview): boolean =>
  !problem && reading?.doubts.length === 0 && !reading.positions.some(({ unread }) => unread);

export async function addFrom(file: File, onAdded?: () => void): Promise<void> {
  const preview = await previewFor(file);
  if (isClear(preview)) return acceptImport({ file, preview, onAdded });
  if (!preview.table) return warn('book', `Nothing was added. ${preview.problem?.message}`);
  useTicket.setState({ page: 'positions' });
  usePositionImport.setState({ reviewed: { file, preview, onAdded } });
}

export async function reviewAgain(last: Import): Promise<void> {
  usePositionImport.setState({ reviewed: { ...last, preview: await previewFor(last.file, last.preview.options) } });
}

export async function addLevelsFrom(file: File): Promise<void> {
  try {
    const levels = await whileReading(
      file,
      askReader((reader) => reader.levels(file)),
    );
    if (addLevels(levels))
      tell(
        'book',
        `Added the levels of ${counted(levels.length, 'day')}, from ${levels[0].date} to ${levels.at(-1)!.date}.`,
      );
  } catch (error) {
    warn('levels', `No levels were added. ${messageOf(error)}`);
  }
}

async function contentsOf(file: File): Promise<'positions' | 'levels' | undefined> {
  if (file.size > LARGEST_BOOK_BYTES) return undefined;
  return whileReading(
    file,
    askReader((reader) => reader.contentsOf(file)),
  ).catch(() => undefined);
}

const reviewEnded = (): Promise<void> =>
  new Promise((resolve) => {
    if (!usePositionImport.getState().reviewed) return resolve();
    const stop = usePositionImport.subscribe(({ reviewed }) => reviewed || resolve(stop()));
  });

/** Adds the files that hold positions or daily levels. Any others go to `openOthers` first, as positions are read against quotes. */
export async function addBookFiles(
  files: readonly File[],
  openOthers: (others: File[]) => Promise<void>,
): Promise<void> {
  const contents: Awaited<ReturnType<typeof contentsOf>>[] = [];
  for (const file of files) contents.push(await contentsOf(file));
  if (contents.includes(undefined)) await openOthers(files.filter((_, i) => !contents[i]));
  for (const file of files.filter((_, i) => contents[i] === 'levels')) await addLevelsFrom(file);
  for (const file of files.filter((_, i) => contents[i] === 'positions')) {
    await addFrom(file);
    await reviewEnded();
  }
}

import { FileDown, X } from 'lucide-react';
import { lazy, type ReactElement, Suspense, useRef } from 'react';
import { quoteCount } from '../../market/surface';
import { CUT_OFF } from '../../quotes/reading';
import { IconButton } from '../controls/IconButton';
import { shortDate, whole } from '../format';
import { loadFile } from '../state/actions';
import { tell, warn } from '../state/notices';
import { openSavedFile } from '../state/session';
import { getState, useStore } from '../state/store';
import { joinsOpenIndex } from '../workspace/pairing';
import { SAVED_FILE_SUFFIX } from '../workspace/saved-file';
import type { Origin } from '../workspace/workspace';
import { DayChooser } from './DayChooser';
import './import.css';
import { onOtherDay } from './origin';
import { saveTemplate } from './template';
import type { Result } from './preview';
import { type FileQuotes, useImport } from './useImport';
import { useIncomingFiles } from './useIncomingFiles';

const PreviewDialog = lazy(() => import('./PreviewDialog'));

/** Takes quotes or a saved workspace from a picked, dropped or pasted file. It asks only when the file is unclear. */
export function QuoteImport(): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const { surface, origin } = useStore((state) => state.workspace.market);
  const isOnBook = useStore((state) => state.tab === 'book');
  const { reading, reviewed, open, openPair, review, accept, cancel } = useImport(load);

  function load(quotes: FileQuotes, excluded: Result['excluded']): void {
    const index = getState().workspace.market;
    const [day = '', { file, options, days, day: read }] = [index.surface.quoteTime?.slice(0, 10), quotes.origin];
    if (joinsOpenIndex(index, quotes) && read !== day && days.includes(day))
      return void open(file, onOtherDay(options, day));
    loadFile(quotes, excluded);
    if (quotes.notes.includes(CUT_OFF)) warn('cut-off', CUT_OFF);
  }

  const receive = async ([file, ...others]: readonly File[]): Promise<void> => {
    if (!file) return;
    if (isOnBook && (await (await import('../book/import/import')).addIfPositions(file))) return;
    cancel();
    if (file.name.toLowerCase().endsWith(SAVED_FILE_SUFFIX)) await openSavedFile(file);
    else if (others.length !== 1) await open(file);
    else if (await openPair(file, others[0])) return;
    if (others.length > 0)
      tell('import', `Opened only ${file.name}, the first of ${others.length + 1} files. History fits several.`);
  };
  const chooseDay = async ({ file, options, day }: Origin, date: string): Promise<void> => {
    await open(file, onOtherDay(options, date));
    const typed = options.forward ? 'forward' : options.spot && 'spot';
    if (typed && day) tell('import', `The ${typed} that you typed for ${shortDate(day)} is not used on other days.`);
  };
  const hovering = useIncomingFiles(receive);
  const shown = !reading || reading.file === origin?.file ? origin : undefined;

  return (
    <div className="quote-import">
      {shown && shown.days.length > 1 && (
        <DayChooser days={shown.days} day={shown.day} onChange={(date) => chooseDay(shown, date)} />
      )}
      {shown && (
        <button
          type="button"
          title="See how the file was read, and correct it"
          onClick={() => review(shown.file, shown.options)}
        >
          {whole(quoteCount(surface))} kept, {whole(shown.dropped)} dropped
        </button>
      )}
      {reading && (
        <span className="running">
          <progress aria-label={`Reading ${reading.file.name}`} value={reading.share || undefined} />
          <IconButton icon={X} label="Stop reading" onClick={cancel} />
        </span>
      )}
      <button
        type="button"
        title="CSV, TSV, xlsx or JSON, also zipped. You can also drop a file or paste cells."
        onClick={() => picker.current?.click()}
      >
        Open quotes
      </button>
      <IconButton icon={FileDown} label="Download a template quote file" onClick={saveTemplate} />
      <input
        ref={picker}
        type="file"
        multiple
        hidden
        onChange={({ target }) => {
          void receive([...(target.files ?? [])]);
          // Picking the same file again, perhaps edited, must count as a change.
          target.value = '';
        }}
      />
      {hovering && (
        <div className="drop-target">
          Drop a quote file to fit it{isOnBook && ', or positions to add them'}. It stays on this computer.
        </div>
      )}
      <Suspense>{reviewed && <PreviewDialog {...reviewed} onAccept={accept} onCancel={cancel} />}</Suspense>
    </div>
  );
}

import { X } from 'lucide-react';
import { lazy, type ReactElement, Suspense, useRef } from 'react';
import { quoteCount } from '../../market/surface';
import { isWorkspace, OPENING_BYTES } from '../../quotes/table/workspace';
import { FilePicker } from '../controls/FilePicker';
import { IconButton } from '../controls/IconButton';
import { whole } from '../format';
import { tell } from '../state/notices';
import { openSavedFile } from '../state/session';
import { selectMarket, selectSnapshot } from '../state/snapshot';
import { useStore } from '../state/store';
import { SAVED_FILE_SUFFIX } from '../workspace/stored/saved-file';
import './import.css';
import { cancelImport, correctFile, importFiles, useImporting } from './importing';
import { useIncomingFiles } from './useIncomingFiles';

const PreviewDialog = lazy(() => import('./PreviewDialog'));

/** Takes quotes or a saved workspace from picked, dropped or pasted files. */
export function QuoteImport(): ReactElement {
  const picker = useRef<HTMLInputElement>(null);
  const origin = useStore((state) => selectSnapshot(state).origin);
  const count = useStore((state) => quoteCount(selectMarket(state)));
  const isOnBook = useStore((state) => state.tab === 'book');
  const { file: reading, share, review } = useImporting();

  const receive = async (files: readonly File[]): Promise<void> => {
    if (files.length === 0) return;
    const openings = await Promise.all(
      files.map((file) =>
        file
          .slice(0, OPENING_BYTES)
          .text()
          .catch(() => ''),
      ),
    );
    const saved = files.find(
      ({ name }, i) => name.toLowerCase().endsWith(SAVED_FILE_SUFFIX) || isWorkspace(openings[i]),
    );
    if (!saved)
      return isOnBook ? (await import('../book/import/import')).addBookFiles(files, importFiles) : importFiles(files);
    cancelImport();
    await openSavedFile(saved);
    if (files.length > 1) tell('import', `Opened only the workspace ${saved.name}, of ${files.length} files.`);
  };
  const hovering = useIncomingFiles(receive);

  return (
    <div className="quote-import">
      {origin && (!reading || reading.file === origin.file) && (
        <button
          type="button"
          title="See how the file was read, and correct it"
          onClick={() => correctFile(origin.file, origin.options)}
        >
          {whole(count)} kept, {whole(origin.dropped)} dropped
        </button>
      )}
      {reading && !review && (
        <span className="running">
          <progress aria-label={`Reading ${reading.name}`} value={share || undefined} />
          <IconButton icon={X} label="Stop reading" onClick={cancelImport} />
        </span>
      )}
      <button
        type="button"
        title="CSV, TSV, xlsx, Parquet or JSON, also zipped. You can also drop files or paste cells."
        onClick={() => picker.current?.click()}
      >
        Open quotes
      </button>
      <FilePicker ref={picker} multiple onPick={receive} />
      {hovering && (
        <div className="drop-target">
          Drop quote files to fit them{isOnBook && ', or positions to add them'}. They stay on this computer.
        </div>
      )}
      <Suspense>{review && <PreviewDialog {...review} />}</Suspense>
    </div>
  );
}

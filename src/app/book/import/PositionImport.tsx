import { X } from 'lucide-react';
import { lazy, memo, type ReactElement, Suspense, useRef, useState } from 'react';
import { FilePicker } from '../../controls/FilePicker';
import { IconButton } from '../../controls/IconButton';
import { whole } from '../../format';
import { useStore } from '../../state/store';
import { selectPositions } from '../selectors';
import { addFrom, cancelImport, type Import, reviewAgain, usePositionImport } from './import';

const PositionDialog = lazy(() => import('./PositionDialog'));

/** It shows while the positions that the file added are in the book as they came. */
function LastImport({ last }: { last: Import }): ReactElement | false {
  const inBook = new Set(useStore(selectPositions));
  const { positions, setAside } = last.preview.reading!;
  return (
    last.booked!.every((position) => inBook.has(position)) && (
      <button
        type="button"
        title={`See how ${last.file.name} was read, and correct it`}
        onClick={() => reviewAgain(last)}
      >
        {whole(positions.length)} added, {whole(setAside.length)} set aside
      </button>
    )
  );
}

/** A box for typed or pasted positions, and a button for a file of them. */
export const PositionImport = memo(function PositionImport(): ReactElement {
  const [text, setText] = useState('');
  const picker = useRef<HTMLInputElement>(null);
  const { reading, reviewed, last } = usePositionImport();
  const add = (): void => {
    if (text.trim() && !reading) void addFrom(new File([text], 'Typed positions'), () => setText(''));
  };
  return (
    <div className="controls" aria-busy={!!reading}>
      <textarea
        aria-label="Positions to add"
        placeholder="Paste a table, or type SPXW240205C04800000 −10"
        rows={Math.min(6, text.split('\n').length)}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey) return;
          event.preventDefault();
          add();
        }}
      />
      <button type="button" disabled={!text.trim()} onClick={add}>
        Add these
      </button>
      <button
        type="button"
        title="A broker’s statement or a table of trades, as CSV, xlsx or JSON. You can also drop the file on this tab."
        onClick={() => picker.current?.click()}
      >
        Open positions
      </button>
      <FilePicker ref={picker} onPick={([file]) => addFrom(file)} />
      {reading ? (
        <span className="running">
          <progress aria-label={`Reading ${reading}`} />
          <IconButton icon={X} label="Stop reading" onClick={cancelImport} />
        </span>
      ) : (
        last && <LastImport last={last} />
      )}
      <Suspense>{reviewed && <PositionDialog {...reviewed} />}</Suspense>
    </div>
  );
});

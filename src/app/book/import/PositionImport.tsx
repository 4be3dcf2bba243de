import { memo, type ReactElement, useRef, useState } from 'react';
import { addFrom } from './import';

/** A box for typed or pasted positions, and a button for a file of them. */
export const PositionImport = memo(function PositionImport(): ReactElement {
  const [text, setText] = useState('');
  const picker = useRef<HTMLInputElement>(null);
  const add = async (): Promise<void> => {
    if (text.trim() && (await addFrom(text))) setText('');
  };
  return (
    <div className="controls">
      <textarea
        aria-label="Positions to add"
        placeholder="Type or paste symbols with quantities, such as SPXW240205C04800000 −10, or a table with headings"
        rows={Math.min(6, text.split('\n').length)}
        spellCheck={false}
        value={text}
        onChange={(event) => setText(event.target.value)}
        onKeyDown={(event) => {
          if (event.key !== 'Enter' || event.shiftKey) return;
          event.preventDefault();
          void add();
        }}
      />
      <button type="button" disabled={!text.trim()} onClick={add}>
        Add these
      </button>
      <button
        type="button"
        title="CSV or xlsx. You can also drop the file on this tab."
        onClick={() => picker.current?.click()}
      >
        Open positions
      </button>
      <input
        ref={picker}
        type="file"
        hidden
        onChange={({ target }) => {
          if (target.files?.[0]) void addFrom(target.files[0]);
          target.value = '';
        }}
      />
    </div>
  );
});

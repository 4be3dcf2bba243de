import { useEffect, useRef, useState } from 'react';

export interface Revisions<Preview extends { readonly options: object }> {
  readonly preview: Preview;
  /** They run ahead of the preview while the file is read again. */
  readonly options: Preview['options'];
  readonly isBusy: boolean;
  change(changes: Preview['options']): Promise<void>;
  /** Calls back with the reading of the latest corrections, unless the dialog has closed by then. */
  whenRead(then: (preview: Preview) => void): Promise<void>;
}

/** Reads a file again after each correction. A reading that finds no table keeps the last one's, so that it can be mended. */
export function useRevisions<Preview extends { readonly options: object; readonly table?: unknown }>(
  initial: Preview,
  revise: (options: Preview['options']) => Promise<Preview>,
): Revisions<Preview> {
  const [preview, setPreview] = useState(initial);
  const [options, setOptions] = useState(initial.options);
  const [isBusy, setBusy] = useState(false);
  const latest = useRef<Promise<Preview>>(Promise.resolve(initial));
  const isOpen = useRef(false);
  useEffect(() => {
    isOpen.current = true;
    return () => void (isOpen.current = false);
  }, []);

  return {
    preview,
    options,
    isBusy,
    async change(changes) {
      const changed = { ...options, ...changes };
      setOptions(changed);
      setBusy(true);
      const revision = (latest.current = revise(changed));
      const revised = await revision;
      if (latest.current !== revision) return;
      setPreview({ table: preview.table, ...revised });
      setBusy(false);
    },
    // Leaving a box for the button commits the box, so the click must wait for that reading.
    async whenRead(then) {
      const revised = await latest.current;
      if (isOpen.current) then(revised);
    },
  };
}

import { useEffect, useRef, useState } from 'react';
import { isVix } from '../../market/vix';
import type { QuoteOptions } from '../../quotes/options';
import { describeDropped } from '../../quotes/reading';
import { withVix } from '../workspace/pairing';
import type { NamedQuotes, Origin } from '../workspace/workspace';
import { rememberMapping } from './mappings';
import { OpenFile } from './open-file';
import { originOf } from './origin';
import type { Preview, Result } from './preview';

export interface Import {
  readonly file: OpenFile;
  readonly preview: Preview;
}

export type FileQuotes = NamedQuotes & { readonly origin: Origin };

export interface Importer {
  /** The file that is being read. */
  readonly reading?: { readonly file: File; readonly share: number };
  /** The file that is shown to the user for correction. */
  readonly reviewed?: Import;
  /** Hands the file's quotes over, or shows it where it is unclear. */
  open(file: File, options?: QuoteOptions): Promise<void>;
  /** Opens two files as one if they are the index and the VIX, and else the first. Says whether it took both. */
  openPair(first: File, second: File): Promise<boolean>;
  review(file: File, options?: QuoteOptions): Promise<void>;
  accept(accepted: Import): void;
  /** Gives up on the file being read or reviewed. */
  cancel(): void;
}

function notesOf({ assumptions, dropped }: Result, { columns }: QuoteOptions): string[] {
  const summary = describeDropped(dropped);
  return [
    ...assumptions,
    ...(summary ? [`Dropped ${summary}.`] : []),
    ...(columns ? ['Used the column roles that you set for this header.'] : []),
  ];
}

function quotesOf(file: File, options: QuoteOptions, result: Result): FileQuotes {
  return {
    name: file.name,
    surface: result.surface,
    notes: notesOf(result, options),
    generated: false,
    origin: originOf(file, options, result),
    ...(result.vix && { vix: { name: file.name, surface: result.vix } }),
  };
}

const holdsVix = ({ preview: { result } }: Import): boolean => !!result && isVix(result.surface);

export function useImport(onLoaded: (quotes: FileQuotes, excluded: Result['excluded']) => void): Importer {
  const [state, setState] = useState<Pick<Importer, 'reading' | 'reviewed'>>({});
  // The file last accepted stays open, so that another of its days costs no second parse.
  const files = useRef<{ inUse?: OpenFile; incoming?: OpenFile }>({});
  useEffect(() => () => Object.values(files.current).forEach((file) => file?.close()), []);

  function cancel(): void {
    const { inUse, incoming } = files.current;
    if (incoming !== inUse) incoming?.close();
    files.current = { inUse };
    setState({});
  }

  function accept({ file, preview }: Import, vix?: Import): void {
    const { result, table, options } = preview;
    if (!result || !table) return setState({ reviewed: { file, preview } });
    if (files.current.inUse !== file) files.current.inUse?.close();
    files.current = { inUse: file };
    setState({});
    const unsaved = rememberMapping(table.headings, options.columns)
      ? []
      : ['This browser would not store the column roles.'];
    const own = quotesOf(file.file, options, result);
    const quotes = vix ? withVix(own, quotesOf(vix.file.file, vix.preview.options, vix.preview.result!)) : own;
    onLoaded({ ...own, ...quotes, notes: [...quotes.notes, ...unsaved] }, result.excluded);
  }

  /** Reads a file, and calls `then` unless the user has moved on meanwhile. */
  async function read(source: File, options: QuoteOptions | undefined, then: (read: Import) => void): Promise<void> {
    cancel();
    const { inUse } = files.current;
    const isOpen = options && inUse?.file === source;
    const file = isOpen ? inUse : new OpenFile(source);
    const mine = (files.current = { inUse, incoming: file });
    let done = false;
    const show = (share: number) => {
      // Progress comes by another channel than the result, and can arrive after it.
      if (files.current === mine && !done) setState({ reading: { file: source, share } });
    };
    if (!isOpen) show(0);
    const preview = await (isOpen ? file.revise(options) : file.read(show, options));
    done = true;
    if (files.current === mine) then({ file, preview });
  }

  async function openPair(first: File, second: File): Promise<boolean> {
    cancel();
    const [mine, file] = [files.current, new OpenFile(second)];
    const other = { file, preview: await file.read(() => {}) };
    let isPair = false;
    if (files.current === mine) {
      await read(first, undefined, (one) => {
        isPair = !!one.preview.result && !!other.preview.result && holdsVix(one) !== holdsVix(other);
        if (isPair && holdsVix(one)) {
          one.file.close();
          accept(other, one);
        } else accept(one, isPair ? other : undefined);
      });
    }
    if (files.current.inUse !== file) file.close();
    return isPair;
  }

  return {
    ...state,
    openPair,
    open: (file, options) => read(file, options, accept),
    review: (file, options) => read(file, options, (reviewed) => setState({ reviewed })),
    accept: (accepted) => accept(accepted),
    cancel,
  };
}

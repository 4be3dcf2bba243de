/** Finds VIX options that a file does not name, or that it holds beside the index's. */
import memoize from 'memoize-one';
import { InputError, orInputError } from '../errors';
import { quoteCount } from '../market/surface';
import { faultInPair, looksLikeVix, mayHaveVix } from '../market/vix';
import { UnclearError } from './errors';
import type { QuoteOptions } from './options';
import { describeDropped, type OpenedQuotes, type Reading } from './reading';

/** The options for the VIX's quotes, from those for the index's. Prices and dividends are the index's alone. */
export function optionsForVix({ date, rate, dateOrder, decimalMark }: QuoteOptions): QuoteOptions {
  return { date, rate, dateOrder, decimalMark, underlying: 'VIX' };
}

/** The index, where the only doubt about a file is that it holds the S&P 500 and the VIX. */
function indexBesideVix(error: unknown): string | undefined {
  if (!(error instanceof UnclearError) || error.code !== 'which-underlying') return undefined;
  const [underlying, other, ...rest] = error.choices;
  return other === 'VIX' && rest.length === 0 && mayHaveVix({ underlying, slices: [] }) ? underlying : undefined;
}

function joined(index: Reading, vix: Reading | InputError): Reading {
  const fault = vix instanceof InputError ? vix.message : faultInPair(index.surface, vix.surface);
  if (vix instanceof InputError || fault) {
    return { ...index, assumptions: [...index.assumptions, `Left out the file’s VIX options. ${fault}`] };
  }
  const dropped = describeDropped(vix.dropped);
  const notes = [
    `The file also holds VIX options, of which ${quoteCount(vix.surface)} were kept.${dropped && ` Dropped ${dropped}.`}`,
    ...vix.assumptions.filter((note) => !index.assumptions.includes(note)).map((note) => `VIX: ${note}`),
  ];
  return { ...index, vix: vix.surface, wholeVix: vix.whole, assumptions: [...index.assumptions, ...notes] };
}

const TAKEN_FOR_VIX =
  'Took these for VIX options, since their vols rise steeply with the strike and their forwards lie on no curve of carry. Name the underlying if they are not.';

/** `open` reads one underlying of a file. A user who names the underlying gets that alone. */
export function withVixRead(open: (options: QuoteOptions) => OpenedQuotes, options: QuoteOptions): OpenedQuotes {
  const opened = open(options);
  if (options.underlying) return opened;
  const openAs = memoize((underlying: string) => open({ ...options, underlying }));
  const openVix = memoize(() =>
    open({ ...options, spot: undefined, forward: undefined, dividends: undefined, underlying: 'VIX' }),
  );
  const read = (date: string | undefined, snapshot?: number): Reading => {
    const reading = orInputError(() => opened.readDay(date, snapshot));
    if (reading instanceof InputError) {
      const index = indexBesideVix(reading);
      if (!index) throw reading;
      const ofIndex = openAs(index).readDay(date, snapshot);
      return joined(
        ofIndex,
        orInputError(() => openVix().readDay(date ?? ofIndex.day, ofIndex.snapshot)),
      );
    }
    if (reading.underlying || !looksLikeVix(reading.surface)) return reading;
    const vix = openAs('VIX').readDay(date, snapshot);
    return { ...vix, assumptions: [...vix.assumptions, TAKEN_FOR_VIX] };
  };
  const readDay: OpenedQuotes['readDay'] = (date, snapshot) => ({ ...read(date, snapshot), readDay });
  return { ...opened, readDay };
}

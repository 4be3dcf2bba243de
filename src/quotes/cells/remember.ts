/** A book's symbols fit, with room to spare. */
const MOST_TEXTS = 50_000;

/** Keeps what texts were found to mean, from one file to the next. It starts afresh when it is full. */
export function remembered<Meaning>(read: (text: string) => Meaning): (text: string) => Meaning {
  const known = new Map<string, Meaning>();
  return (text) => {
    const found = known.get(text);
    if (found !== undefined || known.has(text)) return found as Meaning;
    if (known.size >= MOST_TEXTS) known.clear();
    const meaning = read(text);
    known.set(text, meaning);
    return meaning;
  };
}

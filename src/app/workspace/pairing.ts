/** How the VIX's quotes and the index's come together, in whichever order they are opened. */
import { JOINT_MODEL } from '../../calibration/vix/joint';
import { faultInPair, isVix, mayHaveVix } from '../../market/vix';
import type { Method, NamedQuotes, Workspace } from './workspace';

const isOwnIndex = ({ surface, generated }: NamedQuotes): boolean => !generated && mayHaveVix(surface);

/** Whether new quotes are meant as the VIX to the index that is open. */
export const joinsOpenIndex = (open: NamedQuotes, next: NamedQuotes): boolean =>
  isVix(next.surface) && isOwnIndex(open) && open.surface.slices.length > 0;

/** The index's quotes with the VIX's, whose notes join theirs. */
export function withVix(index: NamedQuotes, { name, surface, notes }: NamedQuotes): NamedQuotes {
  const own = withoutVix(index);
  return { ...own, vix: { name, surface }, notes: [...own.notes, ...notes.map((note) => `VIX: ${note}`)] };
}

export function withoutVix(index: NamedQuotes): NamedQuotes {
  return { ...index, vix: undefined, notes: index.notes.filter((note) => !note.startsWith('VIX: ')) };
}

/** New quotes with the VIX that belongs to them, if any, and the reason for leaving one that does not. */
export function paired(open: NamedQuotes, next: NamedQuotes): { market: NamedQuotes; fault?: string } {
  let market = next;
  if (!next.vix && isOwnIndex(next) && !open.generated) {
    // Quotes with no time may be of any moment, so another file's VIX is not taken for theirs.
    const isKnown = next.name === open.name || (next.surface.quoteTime && open.vix?.surface.quoteTime);
    const notes = open.notes.flatMap((note) => (note.startsWith('VIX: ') ? note.slice('VIX: '.length) : []));
    if (isVix(open.surface)) market = withVix(next, open);
    else if (open.vix && isKnown) market = withVix(next, { ...open.vix, notes, generated: false });
    else if (open.vix) return { market, fault: `Left out ${open.vix.name}, which went with ${open.name}.` };
  }
  const fault = market.vix && faultInPair(market.surface, market.vix.surface);
  return fault ? { market: withoutVix(market), fault: `Left out ${market.vix!.name}. ${fault}` } : { market };
}

/** When the VIX first joins the work, the model becomes one that can fit both. */
export function methodFor({ market: open, method }: Workspace, { vix }: NamedQuotes): Method {
  return vix && !open.vix ? { ...method, model: JOINT_MODEL } : method;
}

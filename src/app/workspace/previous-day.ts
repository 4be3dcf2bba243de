import { onlyUsed } from '../../market/limits';
import { isOtherMarket, type NamedDay, type NamedQuotes, type Workspace } from './workspace';

/** The open day, with only each expiry's outermost quotes: changes need the marks, the forwards and the strikes' range. */
export function outlineOf({
  market: { name, surface, vix },
  marks,
}: Pick<Workspace, 'market' | 'marks'>): NamedDay | undefined {
  const ends = surface.slices.map(({ strikes }) => new Uint8Array(strikes.length).fill(1).fill(0, 1, -1));
  return marks && { name, market: onlyUsed(surface, ends), marks, ...(vix && { vix: vix.surface }) };
}

/** The day to compare new quotes with: the one that is open, unless they are another market's or a new reading of it. */
export function dayBefore(workspace: Workspace, next: NamedQuotes): NamedDay | undefined {
  const { name, surface, generated } = workspace.market;
  if (generated || isOtherMarket(workspace.market, next)) return undefined;
  const isSameDay = name === next.name && surface.quoteTime === next.surface.quoteTime;
  return isSameDay ? workspace.previous : outlineOf(workspace);
}

/** What new quotes take over from the work that was open. */
import { isVix } from '../../market/vix';
import { settingOf } from '../../models/setting';
import { counted, listed } from '../format';
import { carryExclusions, countExclusions, noExclusions } from '../workspace/exclusions';
import { dayBefore } from './previous-day';
import { hasLimits, isOtherMarket, type NamedQuotes, type Workspace } from './workspace';
import { methodFor } from './pairing';

/** Exclusions, events and positions belong to an underlying, and a typed date to its own quotes. */
export function withQuotes(workspace: Workspace, market: NamedQuotes): Workspace {
  const previous = dayBefore(workspace, market);
  const isNewDay = previous !== workspace.previous;
  const isOther = isOtherMarket(workspace.market, market);
  return {
    ...workspace,
    ...(isOther ? noExclusions(market.surface) : carryExclusions(workspace.market.surface, workspace, market.surface)),
    market,
    method: methodFor(workspace, market),
    clock: {
      ...workspace.clock,
      trading: workspace.clock.trading && !isVix(market.surface),
      quoteDate: undefined,
      events: isOther ? [] : workspace.clock.events,
    },
    book: isOther ? undefined : workspace.book,
    previous,
    previousFit: previous && (isNewDay ? workspace.fit && settingOf(workspace.fit) : workspace.previousFit),
    marks: undefined,
    fit: undefined,
    fitStatus: 'due',
  };
}

/** Says what was taken over and what was not. It is empty where there was nothing to take. */
export function describeCarried(before: Workspace, after: Workspace): string {
  const some = (count: number, noun: string): string | false => count > 0 && counted(count, noun);
  const ofMarket = (workspace: Workspace) => [
    some(countExclusions(workspace), 'exclusion'),
    some(workspace.clock.events.length, 'event'),
    some(workspace.book?.length ?? 0, 'position'),
  ];
  const [kept, left] = [
    [
      some(after.locks.length, 'lock'),
      ...ofMarket(after),
      after.clock.trading && 'trading time',
      hasLimits(after.range) && 'the limits on expiry and strike',
    ],
    isOtherMarket(before.market, after.market) ? ofMarket(before) : [],
  ].map((parts) => listed(parts.filter((part) => part !== false)));
  return [kept && `Kept ${kept} for the new quotes.`, left && `Left ${left} with ${before.market.name}.`]
    .filter(Boolean)
    .join(' ');
}

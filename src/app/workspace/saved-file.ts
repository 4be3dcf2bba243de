import { InputError } from '../../errors';
import { restore } from './restore';
import { workspaceSchema } from './schema';
import type { Workspace } from './workspace';
import type { Market } from '../../market/surface';

const FORMAT = 'smilefit-workspace';
/** Version 1 lacks only fields that are optional: the marks, which are then made on opening, and the market's facts. */
const VERSION = 2;
export const SAVED_FILE_SUFFIX = '.smilefit';

function plainMarket(market: Market): object {
  const slices = market.slices.map((slice) => {
    const [strikes, bid, mid, ask] = [slice.strikes, slice.bid, slice.mid, slice.ask].map((values) => [...values]);
    return { ...slice, strikes, bid, mid, ask };
  });
  return { ...market, slices };
}

/** The text of a saved file. Browser storage holds the same. */
export function writeWorkspace(workspace: Workspace): string {
  const { market, previous } = workspace;
  const stored = {
    ...workspace,
    slot: undefined,
    market: {
      ...market,
      origin: undefined,
      surface: plainMarket(market.surface),
      vix: market.vix && { ...market.vix, surface: plainMarket(market.vix.surface) },
    },
    previous: previous && {
      ...previous,
      market: plainMarket(previous.market),
      vix: previous.vix && plainMarket(previous.vix),
    },
  };
  return JSON.stringify({ format: FORMAT, version: VERSION, workspace: stored });
}

export function readWorkspace(subject: string, text: string): Workspace {
  let file: { format?: unknown; version?: unknown; workspace?: unknown } | null;
  try {
    file = JSON.parse(text);
  } catch {
    throw new InputError('damaged', `${subject} is cut short, or is not a smilefit workspace.`);
  }
  if (file?.format !== FORMAT) throw new InputError('damaged', `${subject} is not a smilefit workspace.`);
  return restore(subject, file.version, VERSION, workspaceSchema, file.workspace);
}

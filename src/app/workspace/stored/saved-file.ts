import { InputError } from '../../../errors';
import type { Market } from '../../../market/surface';
import type { WorkSnapshot, Workspace } from '../workspace';
import { restore } from './restore';
import { workspaceSchema } from './schema';
import { version2Schema } from './version-2';

const FORMAT = 'smilefit-workspace';
const VERSION = 3;
export const SAVED_FILE_SUFFIX = '.smilefit';
/** A browser holds no longer text. It is room for about three million quotes. */
export const MAX_FILE_MB = 500;

function plainMarket(market: Market): object {
  const slices = market.slices.map((slice) => {
    const { strikes, bid, mid, ask } = slice;
    return { ...slice, strikes: [...strikes], bid: [...bid], mid: [...mid], ask: [...ask] };
  });
  return { ...market, slices };
}

export function writeSnapshot(snapshot: WorkSnapshot): string {
  const { market, vix } = snapshot;
  return JSON.stringify({
    ...snapshot,
    market: plainMarket(market),
    vix: vix && { ...vix, market: plainMarket(vix.market) },
    origin: undefined,
    marksFault: undefined,
    fitFault: undefined,
  });
}

/** The text of a saved file, in parts: one for each snapshot, and those around them. */
export function workspaceParts({ timeline, ...settings }: Workspace): string[] {
  const head = JSON.stringify({ format: FORMAT, version: VERSION, workspace: { ...settings, slot: undefined } });
  const snapshots = timeline.map((snapshot, i) => `${i > 0 ? ',' : ''}\n${writeSnapshot(snapshot)}`);
  return [`${head.slice(0, -'}}'.length)},"timeline":[`, ...snapshots, ']}}'];
}

export const writeWorkspace = (workspace: Workspace): string => workspaceParts(workspace).join('');

function parse(subject: string, text: string): unknown {
  try {
    return JSON.parse(text);
  } catch {
    throw new InputError('damaged', `${subject} is cut short, or is not a smilefit workspace.`);
  }
}

/** Browser storage keeps the text of each snapshot apart from the rest, and gives them as `snapshots`. */
export function readWorkspace(subject: string, text: string, snapshots?: readonly string[]): Workspace {
  const file = parse(subject, text) as { format?: unknown; version?: unknown; workspace?: object } | null;
  if (file?.format !== FORMAT) throw new InputError('damaged', `${subject} is not a smilefit workspace.`);
  const timeline = snapshots?.map((snapshot) => parse(subject, snapshot));
  const stored = timeline ? { ...file.workspace, timeline } : file.workspace;
  return restore(subject, file.version, VERSION, file.version === VERSION ? workspaceSchema : version2Schema, stored);
}

/**
 * Workspaces in the browser's storage. A tab writes only to slots whose locks it holds, so two tabs never overwrite
 * each other, and a slot that cannot be read is never written to. A tab keeps its locks until it closes, since undo
 * can lead back to any of its slots.
 */
import { createStore, delMany, getMany, keys, setMany } from 'idb-keyval';
import * as z from 'zod/mini';
import { readWorkspace, writeSnapshot, writeWorkspace } from '../workspace/stored/saved-file';
import { openSnapshot, withSnapshot, type WorkSnapshot, type Workspace } from '../workspace/workspace';

export interface Slot {
  readonly id: string;
  readonly name: string;
  readonly savedAt: number;
  /** Whether another open tab saves to it. */
  readonly isTaken: boolean;
}

const TAB_SLOT = 'smilefit.slot';
const store = createStore('smilefit', 'workspaces');
const lockOf = (id: string): string => `${TAB_SLOT}.${id}`;
const randomId = (): string => crypto.getRandomValues(new Uint32Array(2)).join('-');

// A slot's own key holds its name. Under it lie the workspace without its snapshots, their list, and each snapshot and file.
const textKey = (id: string): string => `${id}/text`;
const listKey = (id: string): string => `${id}/snapshots`;
const partKey = (id: string, name: string): string => `${id}/parts/${name}`;
const keysOf = async (id: string): Promise<string[]> =>
  (await keys<string>(store)).filter((key) => key.startsWith(`${id}/`));

/** This tab's slots. */
const own = new Set<string>();

/** The newest first. */
export async function listSlots(): Promise<Slot[]> {
  const ids = (await keys<string>(store)).filter((key) => !key.includes('/'));
  const stored = await getMany<Partial<Slot> | undefined>(ids, store);
  const locks = (await navigator.locks?.query())?.held ?? [];
  return ids
    .map((id, i) => ({
      id,
      name: String(stored[i]?.name),
      savedAt: Number(stored[i]?.savedAt) || 0,
      isTaken: !own.has(id) && locks.some(({ name }) => name === lockOf(id)),
    }))
    .sort((a, b) => b.savedAt - a.savedAt);
}

/** The slot that this tab had before a reload, or else the newest. */
export async function slotToRestore(): Promise<string | undefined> {
  const slots = await listSlots();
  return (slots.find(({ id }) => id === sessionStorage.getItem(TAB_SLOT)) ?? slots[0])?.id;
}

export function restoreOnReload(id: string): void {
  try {
    sessionStorage.setItem(TAB_SLOT, id);
  } catch {
    // A reload will then open the newest slot. Full storage must not keep this one from opening.
  }
}

function takeLock(id: string): Promise<boolean> {
  return new Promise((taken) => {
    void navigator.locks.request(lockOf(id), { ifAvailable: true }, (lock) => {
      taken(lock !== null);
      return lock && new Promise(() => {});
    });
  });
}

/** Makes the slot this tab's own, unless another tab has it. Without locks, there is no telling, so it never does. */
export async function claimSlot(id: string): Promise<boolean> {
  if (!own.has(id) && navigator.locks && (await takeLock(id))) own.add(id);
  return own.has(id);
}

/** A slot of this tab's own. It takes no room until it is written to. */
export function newSlot(): string {
  const id = randomId();
  own.add(id);
  if (navigator.locks) void takeLock(id);
  return id;
}

export async function deleteSlot(id: string): Promise<void> {
  if (navigator.locks && !(await claimSlot(id))) throw new Error('That work is open in another tab.');
  await delMany([id, ...(await keysOf(id))], store);
}

/** A snapshot's record names its file's record, since many snapshots share one file. The reader checks the options. */
const recordSchema = z.object({
  text: z.catch(z.string(), ''),
  origin: z.catch(
    z.optional(
      z.object({
        fileName: z.string(),
        place: z.object({ date: z.optional(z.string()), snapshot: z.int() }),
        options: z.record(z.string(), z.unknown()),
        dropped: z.number(),
      }),
    ),
    undefined,
  ),
});

/** Snapshots and files never change, so one that has been stored under its name needs no second write. */
const names = new WeakMap<WorkSnapshot | File, string>();
const nameOf = (stored: WorkSnapshot | File): string => names.get(stored) ?? names.set(stored, randomId()).get(stored)!;

const SUBJECT = 'The work saved in this browser';

/** Format 2 kept the open quotes' file under this key. The slot's next write moves the file and deletes the key. */
const formerFileKey = (id: string): string => `${id}/origin/text`;

const formerOriginSchema = z.object({
  file: z.instanceof(File),
  options: z.record(z.string(), z.unknown()),
  day: z.optional(z.string()),
  days: z.array(z.string()),
  dropped: z.number(),
});

async function readFormerSlot(id: string, text: string): Promise<Workspace> {
  const workspace = readWorkspace(SUBJECT, text);
  const [stored] = await getMany([formerFileKey(id)], store);
  const former = formerOriginSchema.safeParse(stored).data;
  if (former?.file.name !== openSnapshot(workspace).name) return workspace;
  const { file, options, day, days, dropped } = former;
  const place = { date: days.length > 1 ? day : days[0], snapshot: 1 };
  return withSnapshot(workspace, { origin: { file, options, place, dropped } });
}

export async function readSlot(id: string): Promise<Workspace> {
  const [text = '', listed] = await getMany([textKey(id), listKey(id)], store);
  const snapshotNames = z.array(z.string()).safeParse(listed).data;
  if (!snapshotNames) return readFormerSlot(id, text);
  const stored = await getMany(
    snapshotNames.map((name) => partKey(id, name)),
    store,
  );
  const records = stored.map((record) => recordSchema.parse(record ?? {}));
  const workspace = readWorkspace(
    SUBJECT,
    text,
    records.map((record) => record.text),
  );
  const fileNames = [...new Set(records.flatMap(({ origin }) => origin?.fileName ?? []))];
  const files = await getMany(
    fileNames.map((name) => partKey(id, name)),
    store,
  );
  const timeline = workspace.timeline.map((read, i) => {
    const { origin } = records[i];
    const file = origin && files[fileNames.indexOf(origin.fileName)];
    let snapshot = read;
    if (origin && file instanceof File) {
      const { fileName, ...source } = origin;
      snapshot = { ...read, origin: { ...source, file } };
      names.set(file, fileName);
    }
    names.set(snapshot, snapshotNames[i]);
    return snapshot;
  });
  return { ...workspace, timeline };
}

/** The files that the storage had no room for. The work is saved without them. */
const tooLarge = new WeakSet<File>();

function recordOf(snapshot: WorkSnapshot): z.infer<typeof recordSchema> {
  const { origin } = snapshot;
  const source = origin && { place: origin.place, options: { ...origin.options }, dropped: origin.dropped };
  return { text: writeSnapshot(snapshot), origin: source && { ...source, fileName: nameOf(origin.file) } };
}

export function slotName(workspace: Workspace): string {
  const { name } = openSnapshot(workspace);
  const { length } = workspace.timeline;
  return length > 1 ? `${name}, one of ${length} snapshots` : name;
}

/** Writes only the snapshots and the files that are new, in one transaction with the rest. */
export async function writeSlot(id: string, workspace: Workspace): Promise<void> {
  const { timeline } = workspace;
  const stale = new Set(await keysOf(id));
  const isNew = (part: WorkSnapshot | File): boolean => !stale.delete(partKey(id, nameOf(part)));
  const files = [...new Set(timeline.flatMap(({ origin }) => origin?.file ?? []))];
  const newFiles = files.filter((file) => isNew(file) && !tooLarge.has(file));
  const entries: [string, unknown][] = [
    [id, { name: slotName(workspace), savedAt: Date.now() }],
    [textKey(id), writeWorkspace({ ...workspace, timeline: [] })],
    [listKey(id), timeline.map(nameOf)],
    ...timeline.filter(isNew).map((each): [string, unknown] => [partKey(id, nameOf(each)), recordOf(each)]),
  ];
  const fileEntries = newFiles.map((file): [string, unknown] => [partKey(id, nameOf(file)), file]);
  try {
    await setMany([...entries, ...fileEntries], store);
  } catch (error) {
    if (newFiles.length === 0) throw error;
    await setMany(entries, store);
    for (const file of newFiles) tooLarge.add(file);
  }
  for (const [key] of entries) stale.delete(key);
  await delMany([...stale], store);
}

/** The app's state without a browser. Its jobs are the real ones, run in this thread, and its storage is a map. */
import { readFileSync } from 'node:fs';
import { releaseProxy } from 'comlink';
import { expect, vi } from 'vitest';
import { useWasm as startWasm } from '../../node/wasm';
import { loadSheet } from '../../quotes/table/sheet';
import { readAll } from '../import/snapshots';
import { Jobs } from '../engine/jobs';

vi.stubGlobal('fetch', async ({ pathname }) => new Response(readFileSync(`public${pathname}`)));
export const jobs = new Jobs('file:///');
await startWasm();

const SMALL_GRID = { days: [14, 60, 180], strikes: 9 };
const WIDE_STARTS = 12;
const sleep = (ms) => new Promise((done) => setTimeout(done, ms));
const copied = (arg) =>
  typeof arg === 'function' ? Object.assign(arg, { [releaseProxy]() {} }) : structuredClone(arg);

/** `page.before` is awaited ahead of each job, and can delay it, change its arguments or fail it. */
const engineOf = (page) =>
  class {
    stops = 0;
    start() {}
    stop() {
      this.stops++;
    }
    async run(name, ...given) {
      const [stops, args] = [this.stops, given.map(copied)];
      if (name === 'sample') args[2] = SMALL_GRID;
      if (args[2]?.starts) args[2].starts = WIDE_STARTS;
      page.running++;
      try {
        await sleep(0);
        await page.before?.(name, args);
        const result = structuredClone(await jobs[name](...args));
        if (stops !== this.stops) throw new DOMException('Stopped.', 'AbortError');
        return result;
      } finally {
        page.running--;
      }
    }
  };

const STATE =
  'actions checks comparison fit-all fitting long-jobs marking notices pricing selectors session snapshot source storage store timeline undo vix';

/** Opens the app, alone in its browser. With the `stored` and `session` of an earlier page, that is a reload. */
export async function openPage({ stored = new Map(), session = new Map() } = {}) {
  const page = { stored, session, running: 0 };
  vi.resetModules();
  vi.doMock('../engine/engine', () => ({ Engine: engineOf(page) }));
  vi.doMock('idb-keyval', () => ({
    createStore() {},
    keys: async () => [...stored.keys()],
    getMany: async (keys) => keys.map((key) => stored.get(key)),
    setMany: async (entries) => entries.forEach(([key, value]) => stored.set(key, value)),
    delMany: async (keys) => keys.forEach((key) => stored.delete(key)),
  }));
  const globals = {
    sessionStorage: { getItem: (key) => session.get(key), setItem: (key, value) => session.set(key, value) },
    navigator: {
      hardwareConcurrency: 2,
      locks: { request: (name, _, hold) => hold({ name }), query: async () => ({ held: [] }) },
    },
    location: { hash: '' },
    document: { hidden: true },
    addEventListener() {},
  };
  for (const [name, value] of Object.entries(globals)) vi.stubGlobal(name, value);
  for (const name of STATE.split(' ')) Object.assign(page, await import(`../state/${name}.ts`));

  page.work = () => page.getState().workspace;
  page.open = () => page.selectSnapshot(page.getState());
  page.said = () =>
    page.useNotices
      .getState()
      .notices.map(({ text }) => text)
      .join(' ');
  page.settled = async () => {
    const isIdle = () => page.running === 0 && page.getState().saveStatus !== 'saving';
    do await sleep(2);
    while (!isIdle());
    expect(page.selectBusy(page.getState()), 'the page waits for nothing that runs').toBe(false);
  };
  /** Does one thing, and waits for all that follows from it. */
  page.do = async (action, ...args) => {
    await page[action](...args);
    await page.settled();
  };
  for (const start of [page.startMarking, page.startFitting, page.startPricing, page.startChecks]) start();
  await page.do('startSession');
  return page;
}

/** A file's snapshots, as dropping it gives them. */
export async function snapshotsIn(name, text) {
  const file = new File([text], name);
  const { snapshots } = readAll(name, await loadSheet(text), {}, [], () => {});
  return snapshots.map((snapshot) => ({ ...snapshot, origin: { ...snapshot.origin, file } }));
}

import { checked, pageHeap } from './session.mjs';

/** All workers' heaps in MB, after a collection. Playwright has no session for a worker, so they are nested in the page's. */
export async function workerHeap(page) {
  const devtools = await page.context().newCDPSession(page);
  const sessions = [];
  const waiting = [];
  devtools.on('Target.attachedToTarget', ({ sessionId }) => sessions.push(sessionId));
  devtools.on('Target.receivedMessageFromTarget', ({ message }) => {
    const { id, result } = JSON.parse(message);
    waiting[id]?.(result);
  });
  await devtools.send('Target.setAutoAttach', { autoAttach: true, waitForDebuggerOnStart: false, flatten: false });
  const send = (sessionId, method) =>
    new Promise((resolve) => {
      const id = waiting.push(resolve) - 1;
      void devtools.send('Target.sendMessageToTarget', { sessionId, message: JSON.stringify({ id, method }) });
    });
  let bytes = 0;
  for (const sessionId of sessions) {
    await send(sessionId, 'HeapProfiler.collectGarbage');
    bytes += (await send(sessionId, 'Runtime.getHeapUsage')).usedSize;
  }
  await devtools.detach();
  return bytes / 1e6;
}

/** Undo keeps 200 steps, so the first reading is taken once they are there. */
export async function soak({ open }) {
  const { page } = await open();
  const measure = async (fits, moves) => {
    await page.evaluate(
      async ([fits, moves]) => {
        const press = (target, key) => {
          for (const type of ['keydown', 'keyup'])
            target.dispatchEvent(new KeyboardEvent(type, { key, bubbles: true }));
          return window.whenIdle();
        };
        const slider = document.querySelector('input[type=range]');
        for (let i = 0; i < moves; i++) await press(slider, i % 20 < 10 ? 'ArrowRight' : 'ArrowLeft');
        for (let i = 0; i < fits; i++) await press(document.body, 'c');
      },
      [fits, moves],
    );
    await checked(page);
    return {
      'page heap, MB': await pageHeap(page, true),
      'worker heap, MB': await workerHeap(page),
    };
  };
  return { before: await measure(250, 500), after: await measure(1000, 10_000) };
}

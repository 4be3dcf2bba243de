import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { sum } from 'd3-array';
import { pageHeap, quantile, startSession } from '../browser/session.mjs';
import { workerHeap } from '../browser/soak.mjs';
import { batcher } from './batches.mjs';

const SECONDS = 8;

/** Watches the page for some seconds. Processor time leaves out what other programs take. */
async function watchFrames({ traced }, page) {
  let updates;
  const { tasks, frames } = await traced(page, async () => {
    updates = await page.evaluate(async (seconds) => {
      let count = 0;
      let frame;
      const observer = new MutationObserver(() => count++);
      observer.observe(document.querySelector('.chart .line.marks'), { attributeFilter: ['d'] });
      const tick = () => (performance.mark('frame'), (frame = requestAnimationFrame(tick)));
      tick();
      await new Promise((resolve) => setTimeout(resolve, 1000 * seconds));
      cancelAnimationFrame(frame);
      observer.disconnect();
      return count;
    }, SECONDS);
  });
  const times = tasks.map(({ cpu }) => cpu);
  return {
    'updates a second': updates / SECONDS,
    'frames a second': frames.length / SECONDS,
    'main thread, CPU ms an update': sum(times) / updates,
    'longest task, CPU ms': quantile(times, 1),
  };
}

const untilTicking = async (page) => {
  await page.getByLabel('Paths').waitFor();
  await page.waitForTimeout(3000);
};

export async function fedPage(size) {
  const server = spawn(process.execPath, ['dist/node/cli.js', 'serve', '--watch', '-', '--port', '0', '--no-open']);
  const address = String(await once(server.stdout, 'data')).trim();
  const nextBatch = batcher(size);
  const feeding = setInterval(() => server.stdin.write(nextBatch()), 100);
  const session = await startSession('dist/app');
  try {
    const { page } = await session.open();
    await page.goto(address);
    await untilTicking(page);
    return await watchFrames(session, page);
  } finally {
    clearInterval(feeding);
    server.stdin.destroy();
    server.kill();
    await session.close();
  }
}

export async function soakPage(minutes) {
  const session = await startSession('dist/app');
  try {
    const { page } = await session.open();
    await page.getByRole('button', { name: 'Demo' }).click();
    await untilTicking(page);
    const rows = {};
    for (let quarter = 1; quarter <= 4; quarter++) {
      await page.waitForTimeout(Math.max(0, 15_000 * minutes - 1000 * SECONDS));
      rows[`${(quarter * minutes) / 4} minutes`] = {
        ...(await watchFrames(session, page)),
        'page heap, MB': await pageHeap(page, true),
        'worker heaps, MB': await workerHeap(page),
      };
    }
    return rows;
  } finally {
    await session.close();
  }
}

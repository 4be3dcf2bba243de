/** What a user does with a file, at each size. Times run from the user's action to its result. */
import { checked, fitMs, generatedFile, IDLE, load, pageHeap } from './session.mjs';

async function exportMs(page, item) {
  await page.getByRole('button', { name: 'File', exact: true }).click();
  const download = page.waitForEvent('download');
  const ms = await page.getByRole('button', { name: item }).evaluate(
    (button) =>
      new Promise((resolve) => {
        const began = performance.now();
        const { createObjectURL } = URL;
        URL.createObjectURL = (blob) => (resolve(performance.now() - began), createObjectURL(blob));
        button.click();
      }),
  );
  await download;
  return ms;
}

async function measure({ open, traced }, file) {
  const { page } = await open();
  // As long as a person takes to find a file, in which the app warms up.
  await page.waitForTimeout(1000);
  await page.evaluate(() => {
    const chosen = new Promise((resolve) => addEventListener('change', () => resolve(performance.now()), true));
    const since = async (event) => (await event.then(() => performance.now())) - (await chosen);
    window.steps = Promise.all([since(window.when(() => true)), since(window.whenIdle().then(window.painted))]);
  });
  const { tasks } = await traced(page, async () => {
    await load(page, file);
    await page.locator(IDLE).waitFor();
    await checked(page);
  });
  const [read, shown] = await page.evaluate(() => window.steps);
  const heaps = [await pageHeap(page)];
  const result = {
    'file to quotes shown, ms': read,
    'file to painted fit, ms': shown,
    'fit in the worker, ms': await fitMs(page),
  };
  result['longest task, CPU ms'] = Math.max(...tasks.map(({ cpu }) => cpu));
  for (const item of ['Quotes with model vols', 'Local vol grid', 'Save workspace']) {
    result[`${item}, ms`] = await exportMs(page, item);
    heaps.push(await pageHeap(page));
  }
  await page.context().close();
  return { ...result, 'largest page heap after a step, MB': Math.max(...heaps) };
}

export async function bySize(session, { sizes, quotes }) {
  if (quotes) return measure(session, quotes);
  const results = {};
  for (const size of sizes.split(',')) {
    const expiries = Math.min(Math.round(Math.sqrt(size / 2)), 100);
    results[size] = await measure(session, generatedFile(expiries, Math.round(size / expiries)));
  }
  return results;
}

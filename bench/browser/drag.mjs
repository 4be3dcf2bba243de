/** A fit and a drag, with a large file open. */
import { readFileSync } from 'node:fs';
import { readQuotes } from 'smilefit';
import { positionsCsv } from '../jobs.mjs';
import { checked, fitMs, generatedFile, IDLE, load, quantile } from './session.mjs';

async function fit({ traced }, page, file, model) {
  await page.getByRole('combobox', { name: 'Model', exact: true }).selectOption(model.replace('+jumps', ''));
  await page.getByRole('checkbox', { name: 'Jumps' }).setChecked(model.endsWith('+jumps'));
  const times = [];
  const { tasks } = await traced(page, async () => {
    await load(page, file);
    for (let i = 0; i < 10; i++) {
      if (i > 0) await page.keyboard.press('c');
      await page.locator(IDLE).waitFor();
      await checked(page);
      times.push(await fitMs(page));
    }
  });
  return {
    quotes: Number((await page.getByTestId('quote-count').textContent()).replace(',', '')),
    'fit in the worker, first ms': times[0],
    'fit in the worker, median ms': quantile(times, 0.5),
    'longest task while loading and fitting, ms': Math.max(...tasks.map(({ wall }) => wall)),
    'longest task while loading and fitting, CPU ms': Math.max(...tasks.map(({ cpu }) => cpu)),
  };
}

/** Fills the book with the file's own options, and returns what a drag then changes. */
async function fillBook(page, file, count) {
  const { slices } = (await readQuotes(readFileSync(file))).surface;
  const all = slices.flatMap(({ T, strikes }) => Array.from(strikes, (strike) => ({ expiry: T, strike })));
  const positions = Array.from({ length: count }, (_, i) => ({
    ...all[(i * 37) % all.length],
    type: i % 2 ? 'call' : 'put',
    quantity: 1 + (i % 5),
  }));
  await page.getByRole('tab', { name: 'Book' }).click();
  await page.getByLabel('Positions to add').fill(positionsCsv(positions));
  await page.getByRole('button', { name: 'Add these' }).click();
  await page.getByTestId('book-value').getByText(/\d/).waitFor();
  return '[data-testid=book-value]';
}

async function drag({ traced }, page, watched) {
  // The marks move too, which is the most that a drag draws.
  await page.getByLabel('Move the marks').check();
  const slider = page.getByLabel(/^ρ₂? slider/);
  const box = await slider.boundingBox();
  const origin = box.x + 6 + ((box.width - 12) * Number(await slider.inputValue())) / 1000;
  const moveTo = (step) => page.mouse.move(origin + Math.abs((step % 60) - 30) - 15, box.y + box.height / 2);
  await moveTo(15);
  await page.mouse.down();
  for (let step = 16; step < 76; step++) await moveTo(step);

  await page.evaluate((watched) => {
    const tick = () => (performance.mark('frame'), (window.ticker = requestAnimationFrame(tick)));
    tick();
    window.smiles = 0;
    new MutationObserver(() => window.smiles++).observe(document.querySelector(watched), {
      attributes: true,
      characterData: true,
      subtree: true,
    });
  }, watched);
  const { tasks, frames } = await traced(page, async () => {
    // A mouse reports at its own pace, whether or not the page keeps up.
    const began = performance.now();
    const moves = [];
    for (let step = 0; step < 600; step++) {
      await new Promise((resolve) => setTimeout(resolve, began + 8 * step - performance.now()));
      moves.push(moveTo(76 + step));
    }
    await Promise.all(moves);
    await page.evaluate(() => cancelAnimationFrame(window.ticker));
  });
  const smiles = await page.evaluate(() => window.smiles);
  const work = (field) =>
    frames
      .slice(1)
      .map((end, i) =>
        tasks.reduce((sum, task) => sum + (task.start >= frames[i] && task.start < end ? task[field] : 0), 0),
      );
  const seconds = (frames.at(-1) - frames[0]) / 1000;

  // One move at a time, so that each new smile is known to answer it.
  const latencies = [];
  for (let step = 0; step < 100; step++) {
    await page.evaluate(() => {
      const moved = new Promise((resolve) => addEventListener('pointermove', resolve, { once: true }));
      window.latency = Promise.all([moved, window.whenIdle().then(window.painted)]).then(
        ([{ timeStamp }]) => performance.now() - timeStamp,
      );
    });
    await moveTo(676 + step);
    latencies.push(await page.evaluate(() => window.latency));
  }
  await page.mouse.up();
  return {
    'drag, frames a second': frames.length / seconds,
    'drag, new smiles or book values a second': smiles / seconds,
    'main thread a frame, p95 ms': quantile(work('wall'), 0.95),
    'main thread a frame, p95 CPU ms': quantile(work('cpu'), 0.95),
    'input to painted smile, median ms': quantile(latencies, 0.5),
    'input to painted smile, p95 ms': quantile(latencies, 0.95),
  };
}

export async function fitAndDrag(session, { quotes = generatedFile(60, 150), model, positions, view }) {
  const { page } = await session.open();
  const fitted = await fit(session, page, quotes, model);
  const watched = positions
    ? await fillBook(page, quotes, Number(positions))
    : view
      ? '[data-testid=error]'
      : '.focus .chart .line.model';
  if (view) {
    await page.getByRole('tab', { name: view }).click();
    await page.locator('.view').waitFor();
    await page.locator('[aria-busy=true]').first().waitFor({ state: 'detached' });
  }
  return { ...fitted, ...(await drag(session, page, watched)) };
}

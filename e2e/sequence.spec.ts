/** The unit tests run long random sequences on the state. This runs a short one on the page, and reads the screen. */
import { Random } from '../src/math/random';
import { expect, test } from './workbench';

const ROUNDS = Number(process.env.SEQUENCES ?? 4);
const VIEWS = ['Book', 'Research', 'Smiles', 'Quotes'];

function actionsOf(app, random) {
  const { page } = app;
  const any = (items) => items[random.index(items.length)];
  return {
    move: () => app.type('ρ value', any([-0.3, -0.5, -0.8])),
    lock: () => app.click('Lock ρ'),
    curve: () => app.choose('Curve', any(['Flat', 'Parametric', 'Step per expiry'])),
    model: () => app.choose('Model', any(['Rough Heston', 'Rough Bergomi'])),
    limit: () => app.type('Most days to expiry', any([100, 200, ''])),
    clock: () => page.getByRole('radio', { name: any(['Trading time', 'Calendar time']) }).check(),
    source: () => app.pricesFrom(any(['the marks', 'the model'])),
    async whatIf() {
      await page.getByRole('checkbox', { name: 'Move the marks' }).click();
      await app.type('H value', any([0.2, 0.3]));
    },
    pin: () => app.click('Pin'),
  };
}

/** Every word, every box and every line of the sidebar and the view. */
const screenOf = (page) =>
  page.evaluate(() =>
    [...document.querySelectorAll('aside, main')].flatMap((part) => [
      ...part.textContent.split(/(?<=[a-z]{3}) /),
      ...[...part.querySelectorAll('input, select')].map(({ value, checked }) => `${value} ${checked}`),
      ...[...part.querySelectorAll('.line')].map((line) => line.getAttribute('d')),
    ]),
  );

test('after random actions, the screen is the one that a reload works out anew, and undo and redo return it', async ({
  app,
  page,
}) => {
  const random = new Random(3);
  const actions = actionsOf(app, random);
  const checked = async () => {
    await app.settled();
    await expect(page.getByTestId('arbitrage')).not.toHaveText('–');
    // The network is checked unasked only where the exact pricer is quick.
    const unasked = page.locator('.network-error').filter({ hasNotText: 'Check by' });
    await expect(unasked.getByTestId('checked-error').filter({ hasText: '–' })).toHaveCount(0);
    return screenOf(page);
  };
  await app.open();
  await app.type('Most days to expiry', 200);
  for (let round = 0; round < ROUNDS; round++) {
    await app.tab(VIEWS[round % VIEWS.length]);
    for (let step = 0; step < 4; step++) {
      const name = Object.keys(actions)[random.index(Object.keys(actions).length)];
      await test.step(name, actions[name]);
    }
    const screen = await checked();
    await app.click('Undo');
    await app.click('Redo');
    await expect.poll(checked).toEqual(screen);
    await app.saved();
    await page.reload();
    await expect.poll(checked).toEqual(screen);
  }
});

import AxeBuilder from '@axe-core/playwright';
import { expect, test } from './workbench';

const TABS = ['Smiles', 'Quotes', 'Surface', 'Models', 'Book', 'History', 'Research'];

async function expectAccessible(page) {
  const { violations } = await new AxeBuilder({ page }).analyze();
  const serious = violations.filter(({ impact }) => impact === 'serious' || impact === 'critical');
  expect(serious.map(({ id, nodes }) => `${id}: ${nodes[0].html} ${nodes[0].failureSummary}`)).toEqual([]);
}

test.beforeEach(({ app }) => app.open());

for (const [colorScheme, viewport] of [
  ['light', { width: 1920, height: 1080 }],
  ['dark', { width: 375, height: 740 }],
]) {
  test(`every view fits ${viewport.width} pixels and passes axe in the ${colorScheme} theme`, async ({ app, page }) => {
    await page.emulateMedia({ colorScheme });
    await page.setViewportSize(viewport);
    await page.getByRole('radio', { name: 'Trading time' }).check();
    await app.click('Pin');
    await app.type('H value', 0.2);
    for (const tab of TABS) {
      await app.tab(tab);
      expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBeLessThanOrEqual(viewport.width);
      await expectAccessible(page);
    }
    await app.button('File').click();
    await expectAccessible(page);
  });
}

test('the theme follows the system until one is chosen, and is remembered', async ({ app, page }) => {
  const red = () => page.evaluate(() => Number(/\d+/.exec(getComputedStyle(document.documentElement).backgroundColor)));
  expect(await red()).toBeGreaterThan(200);
  await app.click('Theme: system');
  await page.reload();
  await app.settled();
  expect(await red()).toBeLessThan(50);
});

test('the main job needs no mouse', async ({ app, page }) => {
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await app.settled();
    }
  };
  const fitted = await app.parameter('H');
  const slider = app.field('H slider');
  while (!(await slider.evaluate((element) => element.matches(':focus')))) await press('Tab');
  await press('ArrowRight', 'ArrowRight');
  // A press is half a percent of the range from 0.01 to 0.5.
  expect(await app.parameter('H')).toBeCloseTo(fitted + 0.0049, 3);
  await press('Control+z');
  expect(await app.parameter('H')).toBeCloseTo(fitted + 0.00245, 3);
  await press('f');
  expect(await app.parameter('H')).toBe(fitted);

  await press('End', 'Tab', 'Tab', 'Space', 'c');
  expect(await app.exportedFit()).toMatchObject({ params: { H: 0.5 }, locks: ['H'], calibrated: true });

  await press(']', 'a');
  await expect(app.panel('Smile')).toContainText('42d');
  await expect(app.field('Strike axis')).toHaveValue('moneyness');
  await page.getByRole('listbox').focus();
  await press('Home', 'ArrowRight');
  await expect(app.panel('Smile')).toContainText('10 Jan 25 · 7d');
  await press('5');
  await expect(page.getByRole('tab', { name: 'Book' })).toHaveAttribute('aria-selected', 'true');
});

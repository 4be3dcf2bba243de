import { expect, QUOTES, test } from './workbench';

test.use({ hasTouch: true, isMobile: true, viewport: { width: 390, height: 800 } });
test.beforeEach(({ app }) => app.openFolded());

/** A real stream of touches, which the browser may turn into a scroll. */
async function swipe(app, from, right, down) {
  const devtools = await app.page.context().newCDPSession(app.page);
  const touch = (type, touchPoints) => devtools.send('Input.dispatchTouchEvent', { type, touchPoints });
  await touch('touchStart', [{ x: from.x, y: from.y }]);
  for (let step = 1; step <= 8; step++)
    await touch('touchMove', [{ x: from.x + (right * step) / 8, y: from.y + (down * step) / 8 }]);
  await touch('touchEnd', []);
  await app.settled();
}

const centre = (locator) => locator.evaluate((element) => element.scrollIntoView({ block: 'center' }));
const scrolled = (page) => page.evaluate(() => scrollY);

/** A point of H's slider, at a share of its length. */
async function onSlider(app, share) {
  await centre(app.field('H slider'));
  const { x, y, width, height } = await app.field('H slider').boundingBox();
  return { x: x + 6 + (width - 12) * share, y: y + height / 2 };
}

async function onCurve(app) {
  await centre(app.panel('Forward variance'));
  return (await app.points(app.panel('Forward variance').locator('.chart .line.model')))[90];
}

test('a scroll that starts on a slider or on the curve changes neither', async ({ app, page }) => {
  for (const place of [() => onSlider(app, 0.8), () => onCurve(app)]) {
    const from = await place();
    const before = await scrolled(page);
    await swipe(app, from, 3, 120);
    await expect.poll(() => scrolled(page)).toBeLessThan(before - 50);
    await expect(app.button('Back to fit')).toBeDisabled();
    await expect(app.button('Undo')).toBeDisabled();
  }
});

test('a finger that moves along a slider drags it, in one undo step', async ({ app }) => {
  const fitted = await app.parameter('H');
  await swipe(app, await onSlider(app, Number(await app.field('H slider').inputValue()) / 1000), 60, 2);
  expect(await app.parameter('H')).toBeGreaterThan(fitted + 0.1);
  await app.click('Undo');
  expect(await app.parameter('H')).toBe(fitted);
});

test('the first tap on a quote shows its figures, and only a second excludes it', async ({ app, page }) => {
  await app.load();
  const { x, y } = (await app.quotePoints())[10];
  await page.touchscreen.tap(x, y);
  await expect(page.getByRole('tooltip')).toContainText('Mid');
  expect(await app.figure('quote-count')).toBe(QUOTES.length);
  await page.touchscreen.tap(x, y);
  await expect(page.getByTestId('quote-count')).toHaveText(String(QUOTES.length - 1));
});

/** The main job in a stock Firefox, which Playwright cannot drive and Puppeteer can. */
import { expect, test } from '@playwright/test';
import { launch } from 'puppeteer-core';
import which from 'which';
import { chainFile } from './market.mjs';
import { expectNear, toNumber } from './workbench';

const executablePath =
  process.env.SMILEFIT_FIREFOX ??
  which.sync('firefox-esr', { nothrow: true }) ??
  which.sync('firefox', { nothrow: true });

/** Without names or a proxy, Firefox's own background requests go nowhere. The test server has a bare address. */
const OFF_THE_NETWORK = { 'network.dns.disabled': true, 'network.proxy.type': 0 };

const CHAIN = chainFile('2025-03-14', {
  expiries: ['2025-04-25', '2025-06-27', '2025-12-31'],
  strikes: Array.from({ length: 17 }, (_, i) => 3500 + 50 * i),
});

async function mainJob(page, baseURL) {
  const settled = () => page.waitForSelector('main[data-busy=false]');
  const text = (selector) => page.$eval(selector, ({ value, textContent }) => value || textContent).catch(() => '');
  const shows = (selector, words) => expect.poll(() => text(selector)).toContain(words);
  const number = async (selector) => toNumber(await text(selector));
  const [rho, error] = [() => number('[aria-label="ρ value"]'), () => number('[data-testid=error]')];

  await page.goto(baseURL);
  await settled();
  expectNear(await rho(), -0.735, 0.01);
  await shows('[data-testid=arbitrage]', 'None');

  await page.$eval(
    'input[type=file]',
    (input, name, content) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([content], name));
      input.files = transfer.files;
      input.dispatchEvent(new Event('change', { bubbles: true }));
    },
    CHAIN.name,
    CHAIN.buffer.toString(),
  );
  await shows('[data-testid=market-name]', CHAIN.name);
  await settled();
  const fitted = await error();
  expect(fitted).toBeLessThan(20);
  expect(await number('[data-testid=marks-inside]')).toBe(100);

  const slider = await (await page.$('[aria-label="ρ slider"]')).boundingBox();
  await page.mouse.move(slider.x + slider.width / 3, slider.y + slider.height / 2);
  await page.mouse.down();
  await page.mouse.move(slider.x + slider.width / 2, slider.y + slider.height / 2, { steps: 5 });
  await page.mouse.up();
  await settled();
  const dragged = await rho();
  expect(await error()).toBeGreaterThan(2 * fitted);

  await shows('[data-testid=save-status]', 'Saved');
  await page.reload();
  await settled();
  expect(await rho()).toBe(dragged);
  await shows('.quote-import', 'kept');

  const views = {
    surface: '.js-plotly-plot image',
    quotes: 'tbody tr',
    book: '[data-testid=premium]',
    compare: '.line.series-1',
  };
  for (const [tab, content] of Object.entries(views)) {
    await page.click(`#tab-${tab}`);
    await page.waitForSelector(`.${tab}-view ${content}`);
  }
}

test('Firefox marks, fits, drags, keeps the work and draws the views', async ({ baseURL }) => {
  const reason = 'Skipped Firefox: neither firefox-esr nor firefox is on the PATH, and SMILEFIT_FIREFOX is not set.';
  if (!executablePath) console.log(reason);
  test.skip(!executablePath, reason);
  const browser = await launch({
    browser: 'firefox',
    executablePath,
    extraPrefsFirefox: OFF_THE_NETWORK,
    defaultViewport: { width: 1440, height: 900 },
    timeout: 60_000,
  });
  try {
    const page = await browser.newPage();
    const errors = [];
    page.on('pageerror', (error) => errors.push(error.message));
    page.on('console', (message) => message.type() === 'error' && errors.push(message.text()));
    await mainJob(page, baseURL);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});

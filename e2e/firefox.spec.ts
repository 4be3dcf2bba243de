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

const CONTRACTS = {
  expiries: ['2025-04-25', '2025-06-27', '2025-12-31'],
  strikes: Array.from({ length: 17 }, (_, i) => 3500 + 50 * i),
};
const CHAIN = chainFile('2025-03-14', CONTRACTS);
const LATER = [
  chainFile('2025-03-17', { ...CONTRACTS, forward: 3950, level: 1.05 }),
  chainFile('2025-03-18', { ...CONTRACTS, forward: 3880, level: 1.15 }),
];
const BOOK = [
  'kind,quantity,type,strike,expiry,barrier,knock,traded',
  'european,-1,put,3900,2025-06-27,,,2025-03-14',
  'barrier,100,call,4000,2025-06-27,3900,down-out,2025-03-14',
].join('\n');

function toolsOf(page) {
  const text = (selector) => page.$eval(selector, ({ value, textContent }) => value || textContent).catch(() => '');
  return {
    settled: () => page.waitForSelector('main[data-busy=false]:not(:has([aria-busy=true]))'),
    shows: (selector, words) => expect.poll(() => text(selector)).toContain(words),
    number: async (selector) => toNumber(await text(selector)),
    press: (words) => page.locator(`button ::-p-text(${words}), button::-p-text(${words})`).click(),
    drop: (...files) =>
      page.$eval(
        'input[type=file]',
        (input, texts) => {
          const transfer = new DataTransfer();
          for (const [name, content] of texts) transfer.items.add(new File([content], name));
          input.files = transfer.files;
          input.dispatchEvent(new Event('change', { bubbles: true }));
        },
        files.map(({ name, buffer }) => [name, buffer.toString()]),
      ),
  };
}

async function mainJob(page, baseURL) {
  const { settled, shows, number, drop } = toolsOf(page);
  const [rho, error] = [() => number('[aria-label="ρ value"]'), () => number('[data-testid=error]')];

  await page.goto(baseURL);
  await settled();
  expectNear(await rho(), -0.735, 0.01);
  await shows('[data-testid=arbitrage]', 'None');

  await drop(CHAIN);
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
    book: 'tbody tr',
    compare: '.line.series-1',
  };
  for (const [tab, content] of Object.entries(views)) {
    await page.click(`#tab-${tab}`);
    await page.waitForSelector(`.${tab}-view ${content}`);
  }
}

async function bookAndReplay(page) {
  const { settled, shows, number, press, drop } = toolsOf(page);
  const cell = (row, column) => `.positions tbody tr:nth-child(${row}) > :nth-child(${column})`;
  const [putPrice, barrierPrice] = [cell(1, 6), cell(2, 6)];
  await page.click('#tab-book');
  await drop({ name: 'book.csv', buffer: BOOK });
  await shows(barrierPrice, '±');
  await settled();
  expectNear(await number(putPrice), midOf(CHAIN), 0.25);
  expect(await number(barrierPrice)).toBeGreaterThan(20);

  await drop(...LATER);
  await shows('[data-testid=timeline-place]', '3 of 3');
  await press('Live');
  await press('Replay the timeline');
  await shows('[data-testid=live-state]', 'Paused');
  await shows('[data-testid=timeline-place]', '3 of 3');
  await shows(cell(2, 3), 'knocked out on 2025-03-18');
  await settled();
  expectNear(await number(putPrice), midOf(LATER[1]), 0.25);
  expectNear(await number('[data-testid=book-value]'), -midOf(LATER[1]), 0.25);
}

/** Of the put in the book. */
function midOf({ buffer }) {
  const [, bid, ask] = /2025-06-27,3900,put,(.*),(.*)/.exec(buffer.toString());
  return (+bid + +ask) / 2;
}

test('Firefox marks, fits, drags, keeps the work, draws the views, values a book and replays it', async ({
  baseURL,
}) => {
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
    await bookAndReplay(page);
    expect(errors).toEqual([]);
  } finally {
    await browser.close();
  }
});

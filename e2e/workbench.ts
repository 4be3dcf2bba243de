/** The app as a user works it. Every test fails on a console error, an uncaught error or a request to another origin. */
import { readFileSync } from 'node:fs';
import { test as base, expect, type Locator, type Page } from '@playwright/test';
import Papa from 'papaparse';
import { formulaQuotes, quoteFile } from './market.mjs';
import { interpolate } from '../src/math/interpolate';

export { expect };

export const DAYS = [7, 30, 91, 182, 365];
export const QUOTES = formulaQuotes({ days: DAYS, strikes: 21 });

export const toNumber = (text) => Number.parseFloat(text.replace('−', '-').replaceAll(',', ''));

export function expectNear(actual, expected, tolerance) {
  expect(Math.abs(actual - expected), `${actual} should be ${expected} ± ${tolerance}`).toBeLessThanOrEqual(tolerance);
}

/** The vol at a strike, straight between the columns of an exported row. */
export function volAt(row, strike) {
  const strikes = Object.keys(row)
    .map(Number)
    .filter(Boolean)
    .sort((a, b) => a - b);
  return interpolate(
    strikes,
    strikes.map((column) => row[column]),
    strike,
  );
}

const UNFOLDED = {
  showsFitSettings: true,
  showsLimits: true,
  showsClock: true,
  showsAllControls: true,
  showsAllFigures: true,
};

export class Workbench {
  constructor(readonly page: Page) {}

  /** Opens the app as a newcomer finds it. */
  async openFolded(address = './') {
    await this.page.goto(address);
    await this.settled();
    if (await this.button('Got it').isVisible()) await this.button('Got it').click();
  }

  /** Opens the app for a user who has unfolded everything. */
  async open(address = './') {
    await this.page.addInitScript(
      ([key, unfolded]) => localStorage.getItem(key) ?? localStorage.setItem(key, JSON.stringify(unfolded)),
      ['smilefit.preferences.1', UNFOLDED],
    );
    await this.openFolded(address);
  }

  /** Waits until no fit or price is outstanding. */
  async settled() {
    await expect(this.page.locator('main')).toHaveAttribute('data-busy', 'false');
    await expect(this.page.locator('[aria-busy=true]')).toHaveCount(0);
  }

  async saved() {
    await this.settled();
    await expect(this.page.getByTestId('save-status')).toHaveText('Saved in this browser');
  }

  async load(quotes = QUOTES, name = 'quotes.csv') {
    await this.pick(() => this.button('Open quotes').click(), quoteFile(name, quotes));
    await expect(this.page.getByTestId('market-name')).toHaveText(name);
    await this.settled();
  }

  async pick(click, file) {
    const [chooser] = await Promise.all([this.page.waitForEvent('filechooser'), click()]);
    await chooser.setFiles(file);
  }

  button = (name) => this.page.getByRole('button', { name, exact: true });
  panel = (name) => this.page.getByRole('region', { name, exact: true });
  field = (label) => this.page.getByLabel(label, { exact: true });
  alert = (text) => this.page.getByRole('alert').filter({ hasText: text });

  async click(name) {
    await this.button(name).click();
    await this.settled();
  }

  async tab(name) {
    await this.page.getByRole('tab', { name }).click();
    await expect(this.page.locator('.view')).toBeAttached();
    await this.settled();
  }

  /** A page within a tab. */
  async view(tab, name) {
    await this.tab(tab);
    await this.page.getByRole('radio', { name, exact: true }).check();
    await this.settled();
  }

  async menu(name, item) {
    await this.button(name).click();
    await this.page.getByRole('button', { name: item }).first().click();
  }

  async sample(label) {
    await this.menu('Samples', label);
    await expect(this.page.getByTestId('market-name')).toHaveText(label);
    await this.settled();
  }

  async choose(label, option) {
    await this.page.getByRole('combobox', { name: label, exact: true }).selectOption({ label: option });
    await this.settled();
  }

  async pricesFrom(source) {
    await this.page.getByRole('radiogroup', { name: 'Prices from' }).getByRole('radio', { name: source }).check();
    await this.settled();
  }

  async type(label, value) {
    const box = this.page.getByRole('textbox', { name: label, exact: true });
    await box.fill(String(value));
    await box.press('Enter');
    await this.settled();
  }

  async parameter(symbol) {
    return toNumber(await this.field(`${symbol} value`).inputValue());
  }

  /** Waits for a figure that is worked out in the background. */
  async figure(testId) {
    await expect(this.page.getByTestId(testId)).toHaveText(/\d/);
    return toNumber(await this.page.getByTestId(testId).innerText());
  }

  /** Takes hold of a slider's thumb and pulls it, without letting go. */
  async pull(symbol, pixels) {
    const slider = this.field(`${symbol} slider`);
    const { x, y, width, height } = await slider.boundingBox();
    const thumb = x + 6 + ((width - 12) * Number(await slider.inputValue())) / 1000;
    await this.page.mouse.move(thumb, y + height / 2);
    await this.page.mouse.down();
    await this.page.mouse.move(thumb + pixels, y + height / 2, { steps: 4 });
    await this.settled();
  }

  async drag(symbol, pixels) {
    await this.pull(symbol, pixels);
    await this.page.mouse.up();
    await this.settled();
  }

  /** The page coordinates of a path's points. */
  points(path: Locator): Promise<{ x: number; y: number }[]> {
    return path.evaluate((element: SVGPathElement) =>
      [...element.getAttribute('d').matchAll(/[ML](-?[\d.]+) (-?[\d.]+)/g)].map(([, x, y]) =>
        new DOMPoint(+x, +y).matrixTransform(element.getScreenCTM()).toJSON(),
      ),
    );
  }

  smileLine = (series = 'model') => this.panel('Smile').locator(`.chart .line.${series}:not(.extrapolated)`);
  quotePoints = () => this.points(this.panel('Smile').locator('.dot.mid'));

  /** The tooltip at a point: its title, and its numbers by label. */
  async hover({ x, y }) {
    await this.page.mouse.move(x, y);
    const tooltip = this.page.getByRole('tooltip');
    const title = await tooltip.locator('strong').innerText();
    const [labels, values] = [await tooltip.locator('dt').allInnerTexts(), await tooltip.locator('dd').allInnerTexts()];
    return { title, ...Object.fromEntries(labels.map((label, i) => [label, toNumber(values[i])])) };
  }

  /** Rows as objects of cell texts by column title. */
  async table(name) {
    const table = this.page.getByRole('table', { name, exact: true });
    await expect(table.locator('tbody tr').first()).toBeVisible();
    const [titles, ...rows] = await table.evaluate(({ rows }: HTMLTableElement) =>
      [...rows].map(({ cells }) => [...cells].map((cell) => cell.textContent)),
    );
    return rows.map((cells) => Object.fromEntries(titles.map((title, i) => [title, cells[i]])));
  }

  async download(action) {
    const [download] = await Promise.all([this.page.waitForEvent('download'), action()]);
    return readFileSync(await download.path());
  }

  /** A panel saved as an image: its width, and how many of its pixels are far from grey. */
  async savedImage(panel) {
    const image = await this.download(() => this.panel(panel).getByRole('button', { name: 'Save as image' }).click());
    return this.page.evaluate(async (base64) => {
      const bitmap = await createImageBitmap(new Blob([Uint8Array.from(atob(base64), (byte) => byte.charCodeAt(0))]));
      const context = new OffscreenCanvas(bitmap.width, bitmap.height).getContext('2d');
      context.drawImage(bitmap, 0, 0);
      const { data } = context.getImageData(0, 0, bitmap.width, bitmap.height);
      const colourful = data.filter((red, i) => i % 4 === 0 && Math.abs(data[i + 2] - red) > 50).length;
      return { width: bitmap.width, colourful };
    }, image.toString('base64'));
  }

  async exported(item) {
    return (await this.download(() => this.menu('File', item))).toString();
  }

  async exportedFit() {
    return JSON.parse(await this.exported('Fit (JSON)'));
  }

  async exportedTable(item = 'Quotes with model vols') {
    return Papa.parse(await this.exported(item), { header: true, dynamicTyping: true, skipEmptyLines: true }).data;
  }
}

export const test = base.extend<{ app: Workbench; expectedErrors: RegExp | undefined }>({
  expectedErrors: [undefined, { option: true }],
  app: async ({ page, context, baseURL, expectedErrors }, use) => {
    const faults = [];
    context.on('console', (message) => message.type() === 'error' && faults.push(message.text()));
    context.on('weberror', (error) => faults.push(String(error.error())));
    context.on('request', (request) => {
      if (/^http/.test(request.url()) && !request.url().startsWith(baseURL)) faults.push(`Fetched ${request.url()}`);
    });
    await use(new Workbench(page));
    expect(faults.filter((fault) => !expectedErrors?.test(fault))).toEqual([]);
  },
});

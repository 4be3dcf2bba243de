import { formulaQuotes, formulaVol } from './market.mjs';
import { DAYS, expect, test } from './workbench';

const scaled = (factor) =>
  formulaQuotes({ days: DAYS, strikes: 11, vol: (T, k) => factor * formulaVol(T, k / factor) });

const MARKETS = {
  'five strikes of one expiry': formulaQuotes({ days: [30], strikes: 5 }),
  'a flat surface': formulaQuotes({ days: DAYS, strikes: 11, vol: () => 0.2 }),
  'an upward skew': formulaQuotes({ days: DAYS, strikes: 11, vol: (T, k) => formulaVol(T, -k) }),
  'puts only': formulaQuotes({ days: DAYS, strikes: 6, to: -0.5 }),
  'vols of 3%': scaled(0.2),
  'vols of 300%': scaled(17),
  'an hour to expiry': formulaQuotes({ days: [1 / 24, 1, 7], strikes: 11 }),
};

test('odd markets are fitted and drawn in every view without a NaN', async ({ app, page }) => {
  await app.open();
  for (const [name, quotes] of Object.entries(MARKETS)) {
    await app.load(quotes, `${name}.csv`);
    // The model is within a twentieth of the vol, and the marks are inside every spread.
    // The upward skew asks for a correlation of 0.65, where the model's ends at 0.3.
    const { misfit, flags } = await app.exportedFit();
    if (name === 'an upward skew')
      expect(flags).toContainEqual(expect.objectContaining({ code: 'at-bound', parameter: 'rho' }));
    else expect(misfit.error, name).toBeLessThan(quotes[0].mid / 20);
    expect(await app.figure('marks-inside'), name).toBe(100);
    for (const tab of ['Quotes', 'Book', 'Research', 'Smiles']) {
      await app.tab(tab);
      expect(await page.locator('#app').innerHTML(), `${name}, ${tab}`).not.toMatch(
        /NaN|Infinity|undefined|could not be/,
      );
    }
    // The line is whole over the quotes and dotted beyond them, and the two parts share their ends.
    const parts = await app.panel('Smile').locator('.chart .line.model').all();
    const points = (await Promise.all(parts.map((part) => app.points(part)))).flat();
    expect(new Set(points.map(({ x, y }) => `${x} ${y}`)).size, name).toBe(61);
  }
});

import { cpSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { preview } from 'vite';
import { expect, expectNear, test } from './workbench';

test.use({ serviceWorkers: 'allow' });

const cached = (page) => page.waitForFunction(() => navigator.serviceWorker.controller);

test('after one visit it works offline, with models and views that were never opened', async ({
  app,
  page,
  context,
}) => {
  await app.open();
  await cached(page);
  await context.setOffline(true);
  await page.reload();
  await app.settled();
  await app.load();
  await app.choose('Model', 'Rough Bergomi');
  await app.tab('Book');
  expect(await app.parameter('η')).toBeGreaterThan(0.5);
  expectNear(await app.figure('vol'), 15.4, 1);
});

test.describe(() => {
  test.use({ expectedErrors: /^Fetched http:\/\/127\.0\.0\.1:/ });

  test('an update waits for the user, the old version works until then, and the work survives', async ({
    app,
    page,
  }, info) => {
    const site = info.outputPath('site');
    cpSync(process.env.SMILEFIT_BUILD ?? 'dist/app', site, { recursive: true });
    const server = await preview({
      configFile: false,
      build: { outDir: site },
      preview: { host: '127.0.0.1', port: 0 },
    });
    try {
      await app.open(server.resolvedUrls.local[0]);
      await cached(page);
      await app.load();
      await app.type('H value', 0.31);
      await app.saved();

      // The new version has another page, and no longer has a file that the old one needs.
      const rewrite = (name, from, to) =>
        writeFileSync(join(site, name), readFileSync(join(site, name), 'utf8').replace(from, to));
      rewrite('index.html', '<title>smilefit', '<title>Newer');
      rewrite('sw.js', /(url:"index\.html",revision:")/, '$1newer');
      rmSync(join(site, 'networks/rbergomi.json'));
      await page.reload();
      await expect(page.getByText('A new version of smilefit is ready')).toBeVisible();
      await expect(page).toHaveTitle('smilefit');
      await app.tab('Models');
      await expect(app.button('Use Rough Bergomi')).toBeVisible();

      await app.button('Reload').click();
      await expect(page).toHaveTitle('Newer');
      await app.settled();
      expect(await app.parameter('H')).toBe(0.31);
    } finally {
      await server.close();
    }
  });
});

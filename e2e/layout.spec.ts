import { expect, test } from './workbench';

test.use({ viewport: { width: 1280, height: 720 } });
test.beforeEach(({ app }) => app.openFolded());

const BOOK = [
  'kind,quantity,type,strike,expiry,barrier,knock,tradePrice',
  'european,-1000,put,95%,3M,,,35',
  'barrier,1000,put,100%,6M,85%,down-in,',
].join('\n');

test('the sidebar shows what belongs to the view, and keeps the rest one click away', async ({ app }) => {
  await expect(app.field('H slider')).toBeVisible();
  await expect(app.field('Fewest days to expiry')).toBeHidden();
  await app.tab('Book');
  await expect(app.panel('New position')).toBeInViewport();
  await expect(app.field('H slider')).toBeHidden();
  await app.click('More controls');
  await expect(app.field('H slider')).toBeVisible();
});

test('no table runs off a laptop’s screen', async ({ app, page }) => {
  const expectWhole = async (name) => {
    await app.table(name);
    const spare = await page
      .getByRole('group', { name, exact: true })
      .evaluate((box) => box.clientWidth - box.scrollWidth);
    expect(spare, name).toBe(0);
  };
  await app.tab('Quotes');
  await expectWhole('Marks against the model');
  await app.tab('Models');
  await expectWhole('Models');
  await app.tab('Book');
  await app.field('Positions to add').fill(BOOK);
  await app.click('Add these');
  await expectWhole('Positions');
  expect(Object.keys((await app.table('Positions'))[0])).toEqual(expect.arrayContaining(['Profit', 'Vega', 'Theta']));
  await page.getByLabel('All figures').check();
  await expect(page.getByTestId('book-vanna')).toBeVisible();
  await app.view('Book', 'Exotics and models');
  await expectWhole('Model risk');
});

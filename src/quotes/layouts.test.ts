import { strToU8, zipSync } from 'fflate';
import { describe, expect, test } from 'vitest';
import { ALL, expectMarket, longTable, PAIRS, spell, table, trueVol } from './market.test.data';
import { readQuotes } from './read';
import { quoteCount } from '../market/surface';
import { grouped, VENDORS } from './vendors.test.data';

describe('layouts', () => {
  test.each(Object.keys(VENDORS))('reads %s', async (name) => {
    const { surface, dropped } = await expectMarket(VENDORS[name]);
    expect(quoteCount(surface)).toBe(PAIRS.length);
    expect(dropped.unreadable).toBeUndefined();
  });

  test('knows the underlying, the spot, the style and the contract behind each quote', async () => {
    const { surface } = await readQuotes(VENDORS.ORATS);
    expect(surface).toMatchObject({ underlying: 'SPX', spot: 5000, exercise: 'european' });
    const [[deepCall, put], [call, deepPut]] = [PAIRS[0], PAIRS[12]];
    const pricesOf = ({ bid, ask }, twin) => ({ bid, ask, twin: [twin.bid, twin.ask] });
    expect(surface.slices[0].contracts[0]).toEqual({ side: 'put', ...pricesOf(put, deepCall) });
    expect(surface.slices[0].contracts[12]).toEqual({ side: 'call', ...pricesOf(call, deepPut) });
  });

  test("choosing a title's date does not let it overrule the table's terms", async () => {
    await expectMarket(VENDORS['a title that dates only the saving'], { date: '2025-01-02' });
  });

  test('reads a chain that names neither its expiry nor its date, once given both', async () => {
    const items = PAIRS.slice(0, 13);
    const file = table('CALLS,,PUTS\n,OI,IV,LTP,BID QTY,BID,ASK,STRIKE,BID QTY,BID,ASK,LTP,IV,OI,', items, ([c, p]) => [
      '',
      '"2,54,729"',
      '-',
      '-',
      65,
      c.bid,
      c.ask,
      grouped(c.strike),
      65,
      p.bid,
      p.ask,
      '-',
      '-',
      1,
      '',
    ]);
    await expect(readQuotes(file)).rejects.toMatchObject({ setting: 'expiry' });
    await expectMarket(file, { date: '2025-03-14', expiry: '2025-04-25' }, { items: items.flat() });
  });

  test('converts prices in coin, and takes the latest of repeated snapshots', async () => {
    const at = Date.parse('2025-03-14T18:00Z');
    const items = ALL.map((o) => ({
      ...o,
      T: (Date.parse(`${o.expiry}T08:00Z`) - at) / 864e5 / 365,
      coin: (o.mid * Math.exp(0.04 * o.T)) / o.forward,
    }));
    const cells = (late) => (o) => [
      at - (late ? 0 : 6e4),
      `ETH-${spell(o.expiry, 'DMONYY')}-${o.strike}-${o.side}`,
      ...[0.999, 1.001].map((f) => o.coin * f * (late ? 1 : 2)),
      '"[[0.2, 3.0]]"',
    ];
    const file = [
      table('timestamp,instrument_name,best_bid_price,best_ask_price,asks', items, cells(false)),
      table('', items, cells(true)),
    ].join('');
    // The prices are for 16:00 in New York, ten hours longer than these terms.
    const { dropped, snapshot } = await expectMarket(file, {}, { items, volError: 2e-3 });
    expect([snapshot, dropped.duplicate]).toEqual([2, undefined]);
  });
});

describe('vol matrices', () => {
  const [levels, terms] = [
    [0.8, 0.9, 1, 1.1, 1.2],
    [0.25, 0.5, 2],
  ];
  const vols = (T, scale = 1) => levels.map((level) => scale * +(trueVol(level, 1) + T / 100).toFixed(6));
  const byTerm = (header, label, scale?) => table(header, terms, (T) => [label(T), ...vols(T, scale)]);
  const byStrike = (header) =>
    table(header, levels, (level, i) => [`${Math.round(100 * level)}%`, ...terms.map((T) => vols(T)[i])]);

  test.each([
    ['percent moneyness and percent vols', byTerm('Tenor,80%,90%,100%,110%,120%', String, 100), 100],
    ['tenors and an ATM column', byTerm(',80,90,ATM,110,120', (T) => `${12 * T}M`), 100],
    ['distances from the money', byTerm('Term,-20%,-10%,ATM,+10%,+20%', (T) => `${12 * T} months`), 100],
    ['ratios, under a spot', byTerm('Spot:,250\nT,0.8,0.9,1,1.1,1.2', String), 250],
    ['cash strikes, under a spot', byTerm('Spot,250\nYears,200,225,250,275,300', String), 250],
    [
      'a row of strikes under the moneyness',
      byTerm('Term,ImpFwd,80%,90%,100%,110%,120%\n,,200,225,250,275,300', (T) => `${T},250`),
      250,
    ],
    ['a row of units', byTerm('Tenor,80%,90%,100%,110%,120%\n,%,%,%,%,%', String, 100), 100],
    ['terms in the last column', table('120%,110%,100%,90%,80%,Tenor', terms, (T) => [...vols(T).reverse(), T]), 100],
    ['strikes down the side', byStrike('Moneyness,3M,6M,2Y'), 100],
    ['strikes down the side and bare terms', byStrike('K \\ T,0.25,0.5,2'), 100],
  ])('reads %s', async (_, file, forward) => {
    const { slices } = (await readQuotes(file)).surface;
    expect(slices.map((slice) => [slice.T, slice.forward])).toEqual(terms.map((T) => [T, forward]));
    for (const slice of slices) {
      levels.forEach((level, i) => {
        expect(slice.strikes[i]).toBeCloseTo(level * forward, 9);
        expect(slice.mid[i]).toBeCloseTo(vols(slice.T)[i], 7);
      });
    }
  });

  test('reads stacked days, each with its own spot and forwards', async () => {
    const block = (day, spot) =>
      `Date:;${day}/Mar/25\nSpot:;${spot};;;;Forward\nTenor;Maturity;1,1;1;0,9;\n1M;04/25/25;0,18;0,2;0,23;${spot + 1}\n3M;06/27/25;0,19;0,21;0,22;${spot + 3}\n;;;;;`;
    const latest = await readQuotes(`${block(14, 200)}\n${block(13, 100)}`);
    expect(latest.days).toEqual(['2025-03-13', '2025-03-14']);
    expect(latest.surface.slices[0]).toMatchObject({
      T: 42 / 365,
      forward: 201,
      mid: Float64Array.of(0.23, 0.2, 0.18),
    });
    expect(latest.readDay('2025-03-13').surface.slices[1]).toMatchObject({ T: 106 / 365, forward: 103 });
    expect(latest.readDay('2025-03-13').surface.slices[1].strikes[0]).toBeCloseTo(90, 9);
  });

  test('takes a column headed Date beside the tenor for the expiry', async () => {
    const { surface, days } = await readQuotes(
      'Date,Tenor,90%,100%,110%\n25/04/2025,0.115068,23,20,18\n27/06/2025,0.287671,22,21,19',
    );
    expect(days).toEqual([]);
    expect(surface.slices.map(({ T }) => T)).toEqual([0.115068, 0.287671]);
  });

  test('takes it for the quote date where the term shrinks as the dates go by', async () => {
    const { days } = await readQuotes(
      'Date,Tenor,90%,100%,110%\n2025-03-13,0.1178,23,20,18\n2025-03-14,0.1151,22,21,19',
    );
    expect(days).toEqual(['2025-03-13', '2025-03-14']);
  });

  test.each([
    ['cash strikes with no spot', 'T,4500,5000,5500\n0.5,0.23,0.2,0.18', 'no-forward'],
    ['prices', 'Spot,100\nT,80,90,100,110,120\n0.25,20.3,11.1,4,0.9,0.1\n0.5,21,12,5.6,2.1,0.6', 'not-vols'],
    ['strikes in another unit', 'T,Forward,4.5,5.0,5.5\n0.5,5014,0.23,0.2,0.18', 'far-strikes'],
    ['labels too low for moneyness', 'Tenor,15%,25%,50%,80%\n1M,24,22,20,19', 'delta-matrix'],
    ['labels far from the spot', 'Spot,4000\nTenor,20,40,60,80\n1M,24,22,20,19', 'far-strikes'],
    ['terms in no clear unit', 'Tenor,90%,100%,110%\n1,23,20,18\n3,22,21,19\n6,22,21,20', 'no-expiry'],
  ])('refuses a matrix of %s', async (_, file, code) => {
    await expect(readQuotes(file)).rejects.toMatchObject({ code });
  });
});

describe('plain tables', () => {
  test('keeps every valid row exactly as written, far into both wings', async () => {
    const { surface, dropped, assumptions } = await readQuotes(
      'T,strike,forward,iv\n0.5,900,100,0.61\n0.5,3,100,2.5\n0.00123456789,100,101,0.0123456789\n12,1,100,0.2',
    );
    expect(surface.slices.map(({ T, forward, strikes, mid }) => [T, forward, [...strikes], [...mid]])).toEqual([
      [0.00123456789, 101, [100], [0.0123456789]],
      [0.5, 100, [3, 900], [2.5, 0.61]],
      [12, 100, [1], [0.2]],
    ]);
    expect([dropped, assumptions]).toEqual([{}, []]);
  });

  test('keeps the moneyness of rows whose forwards differ', async () => {
    const [slice] = (
      await readQuotes('T,strike,forward,bid_iv,ask_iv\n1,90,100,0.2,0.3\n1,100,100,0.2,0.3\n1,100,80,0.1,0.2')
    ).surface.slices;
    expect([...slice.strikes].map((strike) => strike / slice.forward)).toEqual([0.9, 1, 1.25]);
    expect(slice.mid[0]).toBe(0.25);
  });
});

function workbook(sheets) {
  const names = Object.keys(sheets);
  const relations = 'http://schemas.openxmlformats.org/officeDocument/2006/relationships';
  const cell = (value, at) =>
    value instanceof Date
      ? `<c r="${at}" s="1"><v>${value / 864e5 + 25569}</v></c>`
      : typeof value === 'number'
        ? `<c r="${at}"><v>${value}</v></c>`
        : `<c r="${at}" t="inlineStr"><is><t>${value}</t></is></c>`;
  const rowsOf = (rows) =>
    rows
      .map((row, r) => `<row r="${r + 1}">${row.map((value, c) => cell(value, 'ABCDEF'[c] + (r + 1))).join('')}</row>`)
      .join('');
  const parts = {
    'xl/workbook.xml': `<workbook xmlns:r="${relations}"><sheets>${names.map((name, i) => `<sheet name="${name}" sheetId="${i + 1}" r:id="r${i}"/>`).join('')}</sheets></workbook>`,
    'xl/_rels/workbook.xml.rels': `<Relationships>${names.map((_, i) => `<Relationship Id="r${i}" Type="${relations}/worksheet" Target="worksheets/${i}.xml"/>`).join('')}<Relationship Id="s" Type="${relations}/styles" Target="styles.xml"/></Relationships>`,
    'xl/styles.xml': '<styleSheet><cellXfs><xf numFmtId="0"/><xf numFmtId="14"/></cellXfs></styleSheet>',
    ...Object.fromEntries(
      names.map((name, i) => [
        `xl/worksheets/${i}.xml`,
        `<worksheet><sheetData>${rowsOf(sheets[name])}</sheetData></worksheet>`,
      ]),
    ),
  };
  return zipSync(Object.fromEntries(Object.entries(parts).map(([path, xml]) => [path, strToU8(xml)])));
}

describe('workbooks', () => {
  const sheet = (side) => [
    ['Date', 'Expiry', 'Strike', 'Bid', 'Ask'],
    ...ALL.filter((o) => o.side === side).map((o) => [
      new Date('2025-03-14'),
      new Date(o.expiry),
      o.strike,
      o.bid,
      o.ask,
    ]),
  ];
  const book = workbook({ Notes: [['Generated quotes']], Calls: sheet('C'), Puts: sheet('P') });

  test('reads every sheet, with dates as dates', async () => {
    expect(quoteCount((await expectMarket(book)).surface)).toBe(PAIRS.length);
  });

  test('names a workbook that is cut short, and an archive with no table', async () => {
    await expect(readQuotes(book.slice(0, 500))).rejects.toMatchObject({ code: 'damaged-archive' });
    await expect(readQuotes(zipSync({ 'quotes.pdf': strToU8(longTable()) }))).rejects.toMatchObject({
      code: 'unsupported-format',
    });
  });
});

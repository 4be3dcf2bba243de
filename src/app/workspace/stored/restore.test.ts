import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../../errors';
import { MODELS } from '../../../models/registry';
import { marksSurface } from '../../../marks/surface';
import { makeShownMarket } from '../shown-market';
import { readLink, writeLink } from './link';
import { readWorkspace, writeWorkspace } from './saved-file';
import { withValues } from '../../../models/setting';
import { clockOf, fittedQuotes } from '../../../timeline/snapshot';
import { standingsOf } from '../fits';
import { openSnapshot } from '../workspace';

const VERSION_1 = readFileSync('e2e/fixtures/version-1.smilefit', 'utf8');
const VERSION_2 = readFileSync('e2e/fixtures/version-2.smilefit', 'utf8');
const FUZZ = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1000) };

/** Either it reads, or it is refused in words. */
function attempt(read) {
  try {
    return read();
  } catch (error) {
    expect(error).toBeInstanceOf(InputError);
    return undefined;
  }
}

const pathsIn = (value, path = []) => [
  ...(path.length > 0 ? [path] : []),
  ...(typeof value === 'object' ? Object.keys(value ?? {}) : []).flatMap((key) => pathsIn(value[key], [...path, key])),
];

const VERSION_3 = readFileSync('e2e/fixtures/version-3.smilefit', 'utf8');

function changed(path, value, text = VERSION_2) {
  const file = JSON.parse(text);
  path.slice(0, -1).reduce((parent, key) => parent[key], file)[path.at(-1)] = value;
  return JSON.stringify(file);
}

const saved = (text) => JSON.parse(writeWorkspace(readWorkspace('It', text)));

describe('a saved file', () => {
  test.each([VERSION_1, VERSION_2])('of a released format opens whole, and saves as version 3: %#', (text) => {
    const { market, excluded, excludedExpiries, fit, marks, previous, ...settings } = JSON.parse(text).workspace;
    const { version, workspace } = saved(text);
    const { name, notes, surface, generated } = market;
    expect(version).toBe(3);
    expect(workspace).toMatchObject({ ...settings, generated, open: previous ? 1 : 0 });
    expect(workspace.timeline.at(-1)).toMatchObject({
      name,
      notes,
      market: surface,
      excluded,
      fit,
      ...(marks && { marks }),
    });
    expect(workspace.timeline.at(-1).excludedExpiries).toEqual(excludedExpiries);
    expect(workspace.timeline.slice(0, -1)).toMatchObject(previous ? [{ ...previous, isOutline: true }] : []);
  });

  test('of version 1 has typed arrays and infinite errors again, and a fit that still holds', () => {
    const workspace = readWorkspace('It', VERSION_1);
    const { market, fit } = openSnapshot(workspace);
    expect([market.slices[0].mid instanceof Float64Array, fit.standardErrors.tau2]).toEqual([true, Infinity]);
    expect(standingsOf({ ...workspace, fitStatus: 'due' })[0].fit).toBe(fit);
  });

  test('of version 2 has marks that lie inside its spreads, unless limits had cut them', async () => {
    const { market, marks } = openSnapshot(readWorkspace('It', VERSION_2));
    const { T, forward, strikes, bid, ask } = market.slices[1];
    const [smile] = await marksSurface(marks).smiles([T]);
    expect(smile.vol(Math.log(strikes[2] / forward))).toBeGreaterThan(bid[2]);
    expect(smile.vol(Math.log(strikes[2] / forward))).toBeLessThan(ask[2]);
    expect(marks.quoted[1]).toEqual({ T, low: Math.log(strikes[0] / forward), high: Math.log(strikes[4] / forward) });
    const limited = readWorkspace('It', changed(['workspace', 'range'], { maxDays: 90 }));
    expect(openSnapshot(limited).marks).toBeUndefined();
  });

  test('of version 2 keeps its VIX, its typed date and the fit before, and puts a later day after the open one', () => {
    const file = JSON.parse(VERSION_2);
    const { market, previous, setting, clock } = file.workspace;
    market.vix = { name: 'vix.csv', surface: { ...market.surface, underlying: 'VIX' } };
    market.notes = ['Of the index.', 'VIX: Of the VIX.'];
    previous.market.quoteTime = '2025-04-09T16:00-04:00';
    clock.quoteDate = '2025-04-02';
    file.workspace.previousFit = setting;
    expect(saved(JSON.stringify(file)).workspace).toMatchObject({
      open: 0,
      timeline: [
        {
          notes: ['Of the index.'],
          quoteDate: '2025-04-02',
          vix: { market: market.vix.surface, notes: ['Of the VIX.'] },
        },
        { name: previous.name, setting },
      ],
    });
  });

  test('of version 3 saves as it was', () => {
    expect(saved(VERSION_3)).toEqual(JSON.parse(VERSION_3));
  });

  test('with two expiries of one term opens', () => {
    const { T } = JSON.parse(VERSION_2).workspace.market.surface.slices[0];
    const { slices } = openSnapshot(
      readWorkspace('It', changed(['workspace', 'market', 'surface', 'slices', 1, 'T'], T)),
    ).market;
    expect(slices[1].T).toBe(slices[0].T);
  });

  test.each([
    [VERSION_1.slice(0, 900), /cut short/],
    ['[1]', /not a smilefit workspace/],
    [changed(['version'], 4), /newer version/],
    [changed(['workspace', 'setting', 'params', 'H'], 3), /at setting: H is 3/],
    [changed(['workspace', 'setting', 'curve', 'beta1'], -1), /must be positive everywhere/],
    [changed(['workspace', 'market', 'surface', 'slices', 1, 'mid'], [0.2]), /slices.1: strikes must rise, each with/],
  ])('that cannot be used says why: %#', (text, message) => {
    expect(() => readWorkspace('It', text)).toThrow(message);
  });

  test.each([VERSION_2, VERSION_3])(
    'with any one value replaced is refused, or is fit to show and to save again: %#',
    (text) => {
      const anything = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.double(), fc.constant(undefined));
      const property = fc.property(fc.constantFrom(...pathsIn(JSON.parse(text))), anything, (path, value) => {
        const workspace = attempt(() => readWorkspace('It', changed(path, value, text)));
        if (!workspace) return;
        const snapshot = openSnapshot(workspace);
        const { slices } = makeShownMarket(snapshot.market, clockOf(snapshot, workspace.clock));
        expect(fittedQuotes(snapshot, workspace.range)).toHaveLength(slices.length);
        expect(standingsOf(workspace)).toHaveLength(workspace.timeline.length);
        const again = writeWorkspace(workspace);
        expect(saved(again)).toEqual(JSON.parse(again));
      });
      fc.assert(property, FUZZ);
    },
  );
});

describe('a link', () => {
  const { setting, pinned, clock } = readWorkspace('It', VERSION_1);

  test('of version 1 opens', () => {
    expect(readLink('#model=rheston&H=0.1&nu=0.4&rho=-0.7&curve=flat&level=0.04&v=1')).toEqual({
      setting: { model: 'rheston', params: { H: 0.1, nu: 0.4, rho: -0.7 }, curve: { kind: 'flat', level: 0.04 } },
    });
  });

  test.each(MODELS)('carries $label exactly, with each curve and clock', ({ id, parameters }) => {
    const params = Object.fromEntries(parameters.map(({ name, initial }) => [name, initial * (1 + 1e-13)]));
    for (const link of [{ curve: setting.curve, clock }, { curve: pinned.curve }]) {
      const sent = { setting: withValues({ model: id, params, curve: link.curve }, {}), clock: link.clock };
      expect(readLink(writeLink(sent))).toEqual(sent);
    }
  });

  test('that is cut short anywhere is refused', () => {
    const whole = writeLink({ setting, clock });
    for (let length = 1; length < whole.length; length++)
      expect(() => readLink(whole.slice(0, length))).toThrow(InputError);
  });

  test('that is garbled is refused, or can be passed on as it was read', () => {
    const whole = writeLink({ setting, clock });
    const property = fc.property(fc.nat(whole.length), fc.nat(20), fc.string({ maxLength: 4 }), (at, cut, insert) => {
      const link = attempt(() => readLink(whole.slice(0, at) + insert + whole.slice(at + cut)));
      if (link) expect(readLink(writeLink(link))).toEqual(link);
    });
    fc.assert(property, FUZZ);
  });
});

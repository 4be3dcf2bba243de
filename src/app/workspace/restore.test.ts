import { readFileSync } from 'node:fs';
import fc from 'fast-check';
import { describe, expect, test } from 'vitest';
import { InputError } from '../../errors';
import { MODELS } from '../../models/registry';
import { withinLimits } from '../../market/limits';
import { marksSurface } from '../../marks/surface';
import { makeShownMarket } from './shown-market';
import { usedQuotes } from '../workspace/exclusions';
import { readLink, writeLink } from './link';
import { readWorkspace, writeWorkspace } from './saved-file';
import { withValues } from '../../models/setting';

const VERSION_1 = readFileSync('e2e/fixtures/version-1.smilefit', 'utf8');
const VERSION_2 = readFileSync('e2e/fixtures/version-2.smilefit', 'utf8');
const FUZZ = { seed: 1, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) };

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

function changed(path, value) {
  const file = JSON.parse(VERSION_2);
  path.slice(0, -1).reduce((parent, key) => parent[key], file)[path.at(-1)] = value;
  return JSON.stringify(file);
}

describe('a saved file', () => {
  test('of version 1 opens whole, without marks, and saves as version 2', () => {
    const workspace = readWorkspace('It', VERSION_1);
    expect(workspace.market.surface.slices[0].mid).toBeInstanceOf(Float64Array);
    expect(workspace.fit.standardErrors.tau2).toBe(Infinity);
    expect(JSON.parse(writeWorkspace(workspace))).toEqual({ ...JSON.parse(VERSION_1), version: 2 });
    expect(workspace.marks).toBeUndefined();
  });

  test('of version 2 opens whole, with marks that lie inside its spreads, and saves as it was', async () => {
    const workspace = readWorkspace('It', VERSION_2);
    expect(JSON.parse(writeWorkspace(workspace))).toEqual(JSON.parse(VERSION_2));
    const { T, forward, strikes, bid, ask, contracts } = workspace.market.surface.slices[1];
    const [smile] = await marksSurface(workspace.marks).smiles([T]);
    expect(smile.vol(Math.log(strikes[2] / forward))).toBeGreaterThan(bid[2]);
    expect(smile.vol(Math.log(strikes[2] / forward))).toBeLessThan(ask[2]);
    expect([contracts[0].side, workspace.previous.market.underlying]).toEqual(['put', 'SPX']);
  });

  test('with two expiries of one term opens', () => {
    const { T } = JSON.parse(VERSION_2).workspace.market.surface.slices[0];
    const { slices } = readWorkspace('It', changed(['workspace', 'market', 'surface', 'slices', 1, 'T'], T)).market
      .surface;
    expect(slices[1].T).toBe(slices[0].T);
  });

  test.each([
    [VERSION_1.slice(0, 900), /cut short/],
    ['[1]', /not a smilefit workspace/],
    [changed(['version'], 3), /newer version/],
    [changed(['workspace', 'setting', 'params', 'H'], 3), /at setting: H is 3/],
    [changed(['workspace', 'setting', 'curve', 'beta1'], -1), /must be positive everywhere/],
    [changed(['workspace', 'market', 'surface', 'slices', 1, 'mid'], [0.2]), /slices.1: strikes must rise, each with/],
  ])('that cannot be used says why: %#', (text, message) => {
    expect(() => readWorkspace('It', text)).toThrow(message);
  });

  test('with any one value replaced is refused, or is fit to show and to save again', () => {
    const anything = fc.oneof(fc.jsonValue({ maxDepth: 1 }), fc.double(), fc.constant(undefined));
    const property = fc.property(fc.constantFrom(...pathsIn(JSON.parse(VERSION_2))), anything, (path, value) => {
      const workspace = attempt(() => readWorkspace('It', changed(path, value)));
      if (!workspace) return;
      const shownMarket = makeShownMarket(workspace.market.surface, workspace.clock);
      const within = withinLimits(workspace.market.surface, workspace.range);
      expect(usedQuotes(shownMarket, within, workspace.excluded, workspace.excludedExpiries)).toHaveLength(3);
      const saved = writeWorkspace(workspace);
      expect(writeWorkspace(readWorkspace('It', saved))).toBe(saved);
    });
    fc.assert(property, FUZZ);
  });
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

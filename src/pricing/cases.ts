/** Pricing cases: a model with its parameters and curve, and points [T, K/F] in any order. */
import * as z from 'zod/mini';
import type { Curve } from '../curves/curve';
import { InputError, orInputError } from '../errors';
import { MAX_YEARS, type RunningClock, timeOn } from '../market/clock';
import { parseIso } from '../market/days';
import type { Params } from '../math/parameter';
import { checkCase } from '../models/check';
import type { ExactSmile, Model } from '../models/model';
import type { Strip } from '../surface/vol-surface';
import { modelById, switchJumps } from '../models/registry';
import { validate } from '../validate';
import { runningClockSchema } from './clock-schema';

const number = z.number();
const positive = number.check(z.positive());

const pointsSchema = z.array(z.tuple([positive, positive], z.unknown()));
const MAX_POINTS = 1_000_000;

const caseSchema = z.object({
  model: z.string(),
  params: z.record(z.string(), number),
  curve: z.optional(z.unknown()),
  jumps: z.nullish(z.strictObject({ downRate: number, downSize: number, upRate: number, upSize: number })),
  tradingClock: z.nullish(runningClockSchema),
});

export interface ModelCase {
  /** The line of the file, from 1. */
  readonly line: number;
  readonly model: Model;
  readonly params: Params;
  readonly curve: Curve;
  /** The clock that the model runs on, if not the calendar. Terms and vols are in calendar time all the same. */
  readonly tradingClock?: RunningClock;
}

export interface PricingCase extends ModelCase {
  readonly points: readonly (readonly [T: number, moneyness: number, ...unknown[]])[];
}

/** `name` says where the text comes from, and `parse` throws where it is not what is wanted. */
function parseJson<T>(name: string, text: string, parse: (json: unknown) => T): T {
  try {
    return parse(JSON.parse(text));
  } catch (error) {
    if (error instanceof InputError) throw new InputError(error.code, `${name}: ${error.message}`);
    if (error instanceof SyntaxError) throw new InputError('bad-case', `${name} is not JSON: ${error.message}`);
    throw error;
  }
}

/** Reads a JSON list of points [T, K/F]. */
export function parsePoints(name: string, text: string): PricingCase['points'] {
  return parseJson(name, text, (json) => {
    if (Array.isArray(json) && json.length > MAX_POINTS) {
      throw new InputError('too-large', `${json.length} points are over the limit of ${MAX_POINTS}`);
    }
    return validate(pointsSchema, json, 'bad-case', 'points');
  });
}

function parseModel(json: unknown): Omit<ModelCase, 'line'> {
  const { jumps, tradingClock, ...parsed } = validate(caseSchema, json, 'bad-case');
  const model = modelById(jumps ? switchJumps(parsed.model, true) : parsed.model);
  const params = { ...parsed.params, ...jumps };
  const curve = checkCase(model, params, parsed.curve);
  if (!tradingClock) return { model, params, curve };
  parseIso(tradingClock.start);
  return { model, params, curve, tradingClock };
}

/** Reads one JSON case a line, with the `points` to price. A line that is no case gives its InputError. */
export const parseCases = (text: string): (PricingCase | InputError)[] =>
  parseLines(text, ({ points: given, tradingClock }) => {
    const points = validate(pointsSchema, given, 'bad-case', 'points');
    if (tradingClock && points.some(([T]) => T > MAX_YEARS))
      throw new InputError('bad-expiry', `a trading clock runs for at most ${MAX_YEARS} years`);
    return { points };
  });

/** The same for cases of any kind. `parseRest` reads the fields that are not the model's. */
export function parseLines<Rest>(
  text: string,
  parseRest: (json: Record<string, unknown>) => Rest,
): ((ModelCase & Rest) | InputError)[] {
  const parseCase = (json: unknown) => ({ ...parseModel(json), ...parseRest(json as Record<string, unknown>) });
  const cases = text
    .split('\n')
    .flatMap((source, i) =>
      source.trim() ? [orInputError(() => ({ ...parseJson(`line ${i + 1}`, source, parseCase), line: i + 1 }))] : [],
    );
  if (cases.length === 0) throw new InputError('bad-case', 'the file is empty: it holds no case');
  return cases;
}

/** Groups the points by expiry for `pricer`, on the case's clock, and puts its answers back in the points' order. */
export async function priceCase(
  { points, tradingClock }: Pick<PricingCase, 'points' | 'tradingClock'>,
  pricer: (strips: readonly Strip[]) => Promise<readonly ExactSmile[]>,
): Promise<{ vols: number[]; errors?: number[] }> {
  const groups = new Map<number, number[]>();
  points.forEach(([T], i) => groups.get(T)?.push(i) ?? groups.set(T, [i]));
  const timeOf = timeOn(tradingClock);
  const members = [...groups.values()];
  const strips = [...groups].map(([T, indices]) => ({
    T: timeOf(T),
    logMoneyness: new Float64Array(indices.map((i) => Math.log(points[i][1]))),
  }));
  const smiles = await pricer(strips);
  const scatter = (field: keyof ExactSmile): number[] => {
    const values = new Array<number>(points.length).fill(NaN);
    members.forEach((indices, strip) => {
      const toCalendar = Math.sqrt(strips[strip].T / points[indices[0]][0]);
      indices.forEach((point, i) => (values[point] = toCalendar * smiles[strip][field]![i]));
    });
    return values;
  };
  return { vols: scatter('vols'), errors: smiles[0]?.errors && scatter('errors') };
}

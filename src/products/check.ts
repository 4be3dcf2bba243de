/** Checks a product's terms. Each message names the field at fault. */
import * as z from 'zod/mini';
import { InputError } from '../errors';
import { MAX_FIXINGS } from '../paths/limits';
import { validate } from '../validate';
import type { Field, ProductTerms } from './product';
import { productOf } from './registry';

const MAX_TERM = 30;

export const NO_FINITE_VALUE = 'it has no finite value under this model, whose spot can reach zero';

const level = z.number().check(z.positive());
const time = z.number().check(z.refine((T) => Math.abs(T) <= MAX_TERM, `it must lie within ${MAX_TERM} years`));
const listOf = (item: z.ZodMiniType<number>) => z.array(item).check(z.maxLength(MAX_FIXINGS));
const SCHEMAS = {
  number: z.number(),
  level,
  levels: listOf(level),
  time,
  times: listOf(time).check(
    z.minLength(1),
    z.refine((times) => times.every((T, i) => i === 0 || T > times[i - 1]), 'each must come after the one before'),
  ),
};

const choiceSchemas = new WeakMap<Field, z.ZodMiniType>();

function schemaOf(field: Field): z.ZodMiniType {
  if (field.holds !== 'choice') return SCHEMAS[field.holds];
  return choiceSchemas.get(field) ?? choiceSchemas.set(field, z.enum(field.choices!)).get(field)!;
}

/** Returns the terms, without any that are undefined. `nameOf` gives the name by which the user knows a field. */
export function checkProduct(given: unknown, nameOf = (field: string): string => field): ProductTerms {
  const refuse = (field: string, reason: string): never => {
    throw new InputError('bad-product', `${nameOf(field)}: ${reason}`);
  };
  const all = validate(z.record(z.string(), z.unknown()), given, 'bad-product', 'product');
  const product = productOf(all);
  const { kind, label, fields } = product;
  const written = Object.entries(all).filter(([name, value]) => name !== 'kind' && value !== undefined);
  for (const [name] of written) {
    if (Object.hasOwn(fields, name)) continue;
    refuse(name, `the ${label.toLowerCase()} has only ${Object.keys(fields).map(nameOf).join(', ')}`);
  }
  for (const [name, field] of Object.entries(fields)) {
    if (all[name] !== undefined || !field.isOptional) validate(schemaOf(field), all[name], 'bad-product', nameOf(name));
  }
  const terms = Object.fromEntries(written);
  const { times, fixings = [] } = product.payoff?.(terms, 1) ?? { times: [terms.T as number] };
  if (!(times.at(-1)! > 0)) refuse('T' in fields ? 'T' : 'times', 'it has expired');
  const fault = product.faultOf?.(terms);
  if (fault) refuse(...fault);
  const passed = times.filter((T) => T < 0).length;
  if (fixings.length < passed || fixings.length > times.length) {
    refuse('fixings', `give the spot on each date that has passed, of which there are ${passed}`);
  }
  return { kind, ...terms };
}

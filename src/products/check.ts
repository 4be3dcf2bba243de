/** Checks a product's terms. Each message names the field at fault. */
import * as z from 'zod/mini';
import { InputError } from '../errors';
import { MAX_FIXINGS } from '../paths/limits';
import { validate } from '../validate';
import type { Field } from './product';
import { productOf, type ProductTerms } from './registry';

const MAX_TERM = 30;

export const NO_FINITE_VALUE = 'it has no finite value under this model, whose spot can reach zero';

const level = z.number().check(z.positive());
const time = z.number().check(z.refine((T) => Math.abs(T) <= MAX_TERM, `it must lie within ${MAX_TERM} years`));
const listOf = (item: z.ZodMiniType<number>) => z.array(item).check(z.maxLength(MAX_FIXINGS));
const SCHEMAS = {
  number: z.number(),
  level,
  levels: z.union([level, listOf(level)], 'expected a level above 0, or a list of them'),
  time,
  times: listOf(time).check(
    z.minLength(1),
    z.refine((times) => times.every((T, i) => i === 0 || T > times[i - 1]), 'each must come after the one before'),
  ),
};

const choiceSchemas = new WeakMap<Field, z.ZodMiniType>();

const levelOrZero = z.number().check(z.minimum(0));

function schemaOf(field: Field): z.ZodMiniType {
  if (field.mayBeZero) return levelOrZero;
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
    const known = Object.keys(fields).map(nameOf).join(', ');
    refuse(name, `the ${label.toLowerCase()} has ${known ? `only ${known}` : 'no such term'}`);
  }
  for (const [name, field] of Object.entries(fields)) {
    if (all[name] !== undefined || !field.isOptional) validate(schemaOf(field), all[name], 'bad-product', nameOf(name));
  }
  const terms = { kind, ...Object.fromEntries(written) } as ProductTerms;
  const fault = product.faultOf?.(terms);
  return fault ? refuse(...fault) : terms;
}

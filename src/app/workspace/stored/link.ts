/** A link holds a setting and its clock in the fragment, which browsers never send to a server. */
import * as z from 'zod/mini';
import type { Clock } from '../../../market/clock';
import { ALL_MODELS } from '../../../models/registry';
import { restore } from './restore';
import { clockSchema, settingSchema } from './parts';
import { type Setting, withValues } from '../../../models/setting';

export interface Link {
  readonly setting: Setting;
  /** Parameters fitted in trading time mean nothing without it. Absent for calendar time. */
  readonly clock?: Clock;
}

const VERSION = 1;
const CURVE_NUMBERS = ['level', 'beta0', 'beta1', 'beta2', 'tau1', 'tau2'];

export function writeLink({ setting: { model, params, curve }, clock }: Link): string {
  const { kind, ...shape } = curve;
  const fields = {
    model,
    ...params,
    curve: kind,
    ...shape,
    ...(clock && { weekend: clock.weekendWeight, events: clock.events.map(({ date, weight }) => `${date}*${weight}`) }),
    // Last, so that a link cut short has no version and is refused.
    v: VERSION,
  };
  return `#${new URLSearchParams(Object.entries(fields).map(([name, value]) => [name, String(value)]))}`;
}

export function readLink(fragment: string): Link {
  const fields = new URLSearchParams(fragment.slice(1));
  const toNumber = (text?: string | null): number => (text?.trim() ? Number(text) + 0 : NaN);
  const numbers = (names: string[]): object =>
    Object.fromEntries(names.map((name) => [name, toNumber(fields.get(name))]));
  const list = (name: string): string[] => (fields.get(name) ? fields.get(name)!.split(',') : []);

  const model = fields.get('model');
  const names = ALL_MODELS.find(({ id }) => id === model)?.parameters.map(({ name }) => name) ?? [];
  const [times, levels, factors] = ['times', 'levels', 'factors'].map((name) => list(name).map(toNumber));
  const events = list('events').map((event) => ({ date: event.split('*')[0], weight: toNumber(event.split('*')[1]) }));
  const stored = {
    setting: {
      model,
      params: numbers(names),
      curve: { kind: fields.get('curve'), ...numbers(CURVE_NUMBERS), times, levels, factors },
    },
    clock: fields.has('weekend')
      ? { trading: true, weekendWeight: toNumber(fields.get('weekend')), events }
      : undefined,
  };
  const schema = z.object({ setting: settingSchema, clock: z.optional(clockSchema) });
  const link = restore('The link', toNumber(fields.get('v')), VERSION, schema, stored);
  // A model with its own curve takes it from its parameters, whatever the link says.
  return { ...link, setting: withValues(link.setting, {}) };
}

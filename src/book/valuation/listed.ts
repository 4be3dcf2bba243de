/** Calls and puts, from their strikes' vols. Early exercise is valued just as the reader took it out of the quotes. */
import { europeanPrice, optionPrice } from '../../market/american';
import { paidBy } from '../../market/dividends';
import { exercised } from '../../products/fields';
import type { TermsOf } from '../../products/registry';
import type { Carrying, World } from '../../products/world';
import type { VolPricer } from '../../surface/vol-surface';
import { decayOf, dividendsAfter, type Shock, shockedCarry } from './shocks';

export type ListedOption = TermsOf<'european' | 'american'>;

/** A vol of 0 would be divided by. */
const LEAST_VOL = 1e-4;

export type Valuer = (option: Omit<ListedOption, 'T'>, vol: number) => number;

/** Returns a function that values the options of one expiry. */
export function valuer(
  { spot, dividends }: Pick<World, 'spot' | 'dividends'>,
  T: number,
  { forward, discount, yield: q }: Carrying,
): Valuer {
  if (T <= 0) return (option) => exercised(option, spot);
  const financing = { T, forward, rate: -Math.log(discount) / T, yield: q, dividends: paidBy(dividends, T) };
  return (option, given) => {
    if (Number.isNaN(given)) return NaN;
    const { kind, type, strike } = option;
    const vol = Math.max(LEAST_VOL, given);
    if (kind === 'european') return europeanPrice(type, strike, financing, vol);
    return Math.max(optionPrice(type, strike, financing, vol), exercised(option, spot));
  };
}

/** The same under a shock. It takes an option's vol from before the shock, with any `volChanges` added. */
export function shockedValuer(world: World, shock: Shock, T: number): Valuer {
  const { spot: move = 0, vol: added = 0, elapsed = 0 } = shock;
  const after = { spot: world.spot * (1 + move), dividends: dividendsAfter(world, elapsed) };
  const value = valuer(after, T - elapsed, shockedCarry(world, shock, T));
  const decay = decayOf(world, elapsed, T);
  return (option, vol) => value(option, decay * (vol + added));
}

/** The places that share each key. d3's `group` takes several times as long, which shows beside Black's formula. */
function placesBy<Key>(places: Iterable<number>, keyOf: (place: number) => Key): Map<Key, number[]> {
  const groups = new Map<Key, number[]>();
  for (const place of places) {
    const key = keyOf(place);
    const members = groups.get(key);
    if (members) members.push(place);
    else groups.set(key, [place]);
  }
  return groups;
}

/** What a pricer gives at each option's strike and expiry. */
export async function atStrikesOf(
  options: readonly Pick<ListedOption, 'T' | 'strike'>[],
  { carry }: World,
  price: VolPricer,
): Promise<Float64Array> {
  const expiries = [...placesBy(options.keys(), (i) => options[i].T)];
  const strips = expiries.map(([T, members]) => {
    const { forward } = carry(T);
    return { T, logMoneyness: new Float64Array(members.map((i) => Math.log(options[i].strike / forward))) };
  });
  const found = new Float64Array(options.length);
  if (options.length === 0) return found;
  (await price(strips)).forEach((vols, e) => expiries[e][1].forEach((member, i) => (found[member] = vols[i])));
  return found;
}

/** Each option's value under each of its shocks. It is NaN where the world has no vol for it. */
export async function listedValues(
  world: World,
  options: readonly ListedOption[],
  shocks: readonly (readonly Shock[])[],
): Promise<number[][]> {
  const vols = await atStrikesOf(options, world, world.vols);
  const changes = new Map<Shock, Float64Array>();
  for (const shock of new Set([...new Set(shocks)].flat())) {
    if (shock.volChanges) changes.set(shock, await atStrikesOf(options, world, shock.volChanges));
  }
  const values = new Array<number[]>(options.length);
  for (const [T, ofExpiry] of placesBy(options.keys(), (i) => options[i].T)) {
    for (const [shared, members] of placesBy(ofExpiry, (i) => shocks[i])) {
      const valuers = shared.map((shock) => ({ value: shockedValuer(world, shock, T), changes: changes.get(shock) }));
      for (const i of members)
        values[i] = valuers.map(({ value, changes }) => value(options[i], vols[i] + (changes?.[i] ?? 0)));
    }
  }
  return values;
}

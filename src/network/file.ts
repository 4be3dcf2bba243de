/** The file in which a trained network ships, with its domain, its seed and its measured error. */
import * as z from 'zod/mini';
import { InputError } from '../errors';
import type { Params } from '../math/parameter';
import type { Model } from '../models/model';
import { SHAPE_LIMITS } from './inputs';
import type { LayerWeights } from './layers';

const range = z.tuple([z.number(), z.number()]);

/** Vol errors on draws that training never saw, as decimals. */
const regionSchema = z.object({
  label: z.string(),
  /** Ranges by parameter name. An empty one is the whole domain. */
  params: z.record(z.string(), range),
  /** The range of z = ln(K/F)/√w. */
  z: range,
  /** The range of expiries, if not all. */
  T: z.optional(range),
  points: z.number(),
  rmse: z.number(),
  median: z.number(),
  p99: z.number(),
  worst: z.number(),
  /** For Monte Carlo references: the root mean square of their own error. */
  pricerError: z.optional(z.number()),
});

const schema = z.object({
  format: z.literal(1),
  /** The id of a model, or of one of the papers' networks. */
  model: z.string(),
  domain: z.record(z.string(), range),
  training: z.object({ seed: z.number(), smiles: z.number(), steps: z.number(), batch: z.number() }),
  errors: z.array(regionSchema),
  /** The papers' networks name theirs. A model's network uses SiLU. */
  activation: z.optional(z.literal('elu')),
  /** `values` is base64 of little-endian float32. */
  layers: z.array(z.object({ inputs: z.number(), outputs: z.number(), values: z.base64() })),
});

export type RegionError = z.infer<typeof regionSchema>;
export type NetworkFile = Omit<z.infer<typeof schema>, 'layers'> & { readonly layers: readonly LayerWeights[] };

/** The range of each scale-free quantity that the model's network covers. */
export function domainOf({ inputs, limits }: Model): NetworkFile['domain'] {
  return {
    ...Object.fromEntries(inputs.map(({ name, min, max }) => [name, [min, max]])),
    '√w': [0, limits.deviation],
    z: [limits.zMin, limits.zMax],
    'curve shape': [SHAPE_LIMITS.min, SHAPE_LIMITS.max],
  };
}

/** The model with the domain that a file was trained on, or undefined if the file's network sees other inputs. */
export function withDomain(model: Model, domain: NetworkFile['domain']): Model | undefined {
  const own = domainOf(model);
  if (JSON.stringify(domain) === JSON.stringify(own)) return model;
  if (Object.keys(domain).join() !== Object.keys(own).join()) return undefined;
  return {
    ...model,
    inputs: model.inputs.map((input) => ({ ...input, min: domain[input.name][0], max: domain[input.name][1] })),
    limits: { deviation: domain['√w'][1], zMin: domain.z[0], zMax: domain.z[1] },
  };
}

export function inRegion(region: Pick<RegionError, 'params'>, params: Params): boolean {
  return Object.entries(region.params).every(([name, [low, high]]) => params[name] >= low && params[name] <= high);
}

/** The measured error for these parameters: regions are listed from the narrowest, so the first that holds them. */
export function errorAt(file: NetworkFile, params: Params): RegionError | undefined {
  return file.errors.find((region) => inRegion(region, params));
}

export function parseNetworkFile(text: string): NetworkFile {
  try {
    const file = schema.parse(JSON.parse(text));
    const layers = file.layers.map(({ inputs, outputs, values }) => {
      const bytes = z.util.base64ToUint8Array(values);
      return { inputs, outputs, values: new Float32Array(bytes.buffer, 0, (inputs + 1) * outputs) };
    });
    return { ...file, layers };
  } catch {
    throw new InputError('bad-weights', 'the network’s weights file is damaged, cut short or from another version');
  }
}

export function formatNetworkFile(file: NetworkFile): string {
  const layers = file.layers.map((layer) => ({
    ...layer,
    values: z.util.uint8ArrayToBase64(new Uint8Array(layer.values.slice().buffer)),
  }));
  return `${JSON.stringify({ ...file, layers }, null, 1)}\n`;
}

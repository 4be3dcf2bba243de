/** A model as the path engine sees it. */
import type { Curve } from '../curves/curve';
import { type Jumps, jumpsIn } from '../models/jumps/parameters';
import type { VarianceProcess } from '../models/laws/process';
import { curveFor } from '../models/own-curve';
import { modelById } from '../models/registry';
import type { Setting } from '../models/setting';

export interface Process extends VarianceProcess {
  readonly curve: Curve;
  readonly jumps?: Jumps;
  /** From calendar years to years on the model's clock. */
  readonly timeOf: (T: number) => number;
}

export function processOf({ model: id, params, curve }: Setting, timeOf: Process['timeOf'] = (T) => T): Process {
  const model = modelById(id);
  const jumps = model.diffusion && jumpsIn(params);
  return { ...model.variance(params), curve: curveFor(model, params, curve), jumps, timeOf };
}

/** What a leverage function is put on: the process without its jumps, and with `share` of its vol of vol. */
export function diffusionOf({ scaled, curve, timeOf }: Process, share: number): Process {
  return { ...scaled(share), curve, timeOf };
}

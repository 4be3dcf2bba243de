import { InputError } from '../errors';
import { oneFactorBergomi } from './bergomi1f';
import { twoFactorBergomi } from './bergomi2f';
import type { Model } from './model';
import { roughBergomi } from './rbergomi';
import { heston } from './heston';
import { roughHeston } from './rheston';
import { pathDependent } from './pdv/pdv';
import { sabr } from './sabr/sabr';
import { WITH_JUMPS, withJumps } from './jumps/with-jumps';

export const MODELS: readonly Model[] = [
  roughHeston,
  roughBergomi,
  oneFactorBergomi,
  twoFactorBergomi,
  pathDependent,
  heston,
  sabr,
];

/** Each model, and then the same with jumps. */
export const ALL_MODELS: readonly Model[] = MODELS.flatMap((model) => [model, withJumps(model)]);

export function modelById(id: string): Model {
  const model = ALL_MODELS.find((candidate) => candidate.id === id);
  if (model) return model;
  throw new InputError('unknown-model', `unknown model "${id}": choose ${MODELS.map((known) => known.id).join(', ')}`);
}

/** The id of the same model, with jumps or without. */
export function switchJumps(id: string, on: boolean): string {
  const model = modelById(id);
  return (model.diffusion ?? model).id + (on ? WITH_JUMPS : '');
}

import { InputError } from '../errors';
import { oneFactorBergomi } from './bergomi1f';
import { twoFactorBergomi } from './bergomi2f';
import type { Model } from './model';
import { roughBergomi } from './rbergomi';
import { heston } from './heston';
import { roughHeston } from './rheston';

export const MODELS: readonly Model[] = [roughHeston, roughBergomi, oneFactorBergomi, twoFactorBergomi, heston];

export function modelById(id: string): Model {
  const model = MODELS.find((candidate) => candidate.id === id);
  if (model) return model;
  throw new InputError('unknown-model', `unknown model "${id}": choose ${MODELS.map((known) => known.id).join(', ')}`);
}

import type { RealisedRatio } from '../../dynamics/ratios';
import type { VarianceLeft } from '../../dynamics/variance-left';
import { fixed } from '../format';

const withError = (value: number, error: number): string =>
  Number.isFinite(value) && error > 0 ? `${fixed(value, 2)} ± ${fixed(error, 2)}` : fixed(value, 2);

export const ratioText = ({ ratio, error }: Pick<RealisedRatio, 'ratio' | 'error'>): string => withError(ratio, error);

export const leftText = ({ share, error }: VarianceLeft): string => withError(share, error);

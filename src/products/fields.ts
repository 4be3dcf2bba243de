/** Fields and payments that several products share. */
import type { Side } from '../market/surface';
import type { Field } from './product';

export interface OptionTerms {
  readonly type: Side;
  readonly strike: number;
}

export const OPTION: Record<keyof OptionTerms, Field> = {
  type: { holds: 'choice', label: 'Type', choices: ['put', 'call'], usual: 'put' },
  strike: { holds: 'level', label: 'Strike', usual: 1 },
};

export const EXPIRY: Field = { holds: 'time', label: 'Expiry', usual: 1 };
export const FIXING_TIMES: Field = { holds: 'times', label: 'Fixings' };
export const FIXINGS: Field = { holds: 'levels', label: 'Past fixings', isOptional: true };
export const REFERENCE: Field = { holds: 'level', label: 'Starting level', isOptional: true, usual: 1 };

export const exercised = ({ type, strike }: OptionTerms, price: number): number =>
  Math.max(0, type === 'call' ? price - strike : strike - price);

/** Which of several models to use, given each one's fit to the same quotes. */
import { least } from 'd3-array';
import type { Model } from '../models/model';
import type { Misfit } from './types';

export interface Candidate {
  readonly model: Model;
  readonly misfit: Misfit;
}

/** A parameter is worth having if it lowers the fit error by this share. */
const WORTH = 0.02;

const sizeOf = ({ model }: Candidate): number => model.parameters.length;
const bp = (vol: number): string => `${(1e4 * vol).toFixed(1)} bp`;
const share = (part: number): string => `${(100 * part).toFixed(0)}%`;

/** Where a fit gains most on another, by the plain RMSE. */
function gainOf({ misfit }: Candidate, { misfit: other }: Candidate): string {
  const [near, wings] = [misfit.nearMoney / other.nearMoney, misfit.wings / other.wings];
  if (!(Math.min(near, wings) < 1)) return '';
  return wings < near ? ', above all in the wings' : ', above all near the money';
}

/** The best fit once each parameter is charged for, with the reason in a sentence. */
export function chooseModel<Chosen extends Candidate>(
  candidates: readonly Chosen[],
): { chosen: Chosen; reason: string } | undefined {
  const errorOf = ({ misfit }: Candidate): number => misfit.error;
  const chosen = least(candidates, (candidate) => errorOf(candidate) * (1 + WORTH) ** sizeOf(candidate));
  if (!chosen) return undefined;
  const closest = least(candidates, errorOf)!;
  const simpler = least(
    candidates.filter((other) => sizeOf(other) < sizeOf(chosen)),
    errorOf,
  );
  const opening = `Use ${chosen.model.label}: its fit error, ${bp(errorOf(chosen))},`;
  let reason = `${opening} is the lowest, and no model has fewer parameters.`;
  if (closest !== chosen) {
    const gain = share(1 - errorOf(closest) / errorOf(chosen));
    reason = `${opening} is nearly the lowest. ${closest.model.label} gains only ${gain} with ${sizeOf(closest)} parameters against ${sizeOf(chosen)}.`;
  } else if (simpler) {
    const gain = share(1 - errorOf(chosen) / errorOf(simpler));
    reason = `${opening} is ${gain} below that of the best simpler model, ${simpler.model.label}${gainOf(chosen, simpler)}.`;
  }
  return { chosen, reason };
}

/** Which of several models to use, given each one's fit to the same quotes. */
import { least } from 'd3-array';
import type { Model } from '../models/model';
import type { Fit, Misfit } from './types';

export interface Candidate {
  readonly model: Model;
  readonly misfit: Misfit;
  /** The share of the sticky-strike delta's variance that its own delta left on a history, where there is one. */
  readonly hedge?: { readonly share: number };
  /** For a joint fit. */
  readonly vix?: Fit['vix'];
}

/** A parameter is worth having if it lowers the fit error by this share. */
const WORTH = 0.02;

const sizeOf = ({ model }: Candidate): number => model.parameters.length;
const bp = (vol: number): string => `${(1e4 * vol).toFixed(1)} bp`;
const share = (part: number): string => `${(100 * part).toFixed(0)}%`;

const errorOf = ({ misfit, vix }: Candidate): number => vix?.jointError ?? misfit.error;
const nameOfError = ({ vix }: Candidate): string => (vix ? 'joint error' : 'fit error');
const chargedError = (candidate: Candidate): number => errorOf(candidate) * (1 + WORTH) ** sizeOf(candidate);
const leftOf = ({ hedge }: Candidate): number => hedge?.share ?? NaN;

/** Where a fit gains most on another, by the plain RMSE. */
function gainOf({ misfit, vix }: Candidate, { misfit: other, vix: otherVix }: Candidate): string {
  if (vix && otherVix && vix.volError / otherVix.volError < misfit.error / other.error) return ', above all on the VIX';
  const [near, wings] = [misfit.nearMoney / other.nearMoney, misfit.wings / other.wings];
  if (!(Math.min(near, wings) < 1)) return '';
  return wings < near ? ', above all in the wings' : ', above all near the money';
}

/** The best fit once each parameter is charged for, with the reason in a sentence. */
function chooseByFit<Chosen extends Candidate>(
  candidates: readonly Chosen[],
): { chosen: Chosen; reason: string } | undefined {
  const chosen = least(candidates, chargedError);
  if (!chosen) return undefined;
  const closest = least(candidates, errorOf)!;
  const simpler = least(
    candidates.filter((other) => sizeOf(other) < sizeOf(chosen)),
    errorOf,
  );
  const opening = `Use ${chosen.model.label}: its ${nameOfError(chosen)}, ${bp(errorOf(chosen))},`;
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

/**
 * With a history, each model is also charged for the variance that its delta left: a tenth more of that weighs as much
 * as a tenth more fit error. A model that moves smiles wrongly values exotics wrongly, however well it fits.
 */
export function chooseModel<Chosen extends Candidate>(
  all: readonly Chosen[],
): { chosen: Chosen; reason: string } | undefined {
  // Where there are joint fits, a fit to the index alone is no rival.
  const candidates = all.some(({ vix }) => vix) ? all.filter(({ vix }) => vix) : all;
  const byFit = chooseByFit(candidates);
  const chosen = least(candidates, (candidate) => chargedError(candidate) * leftOf(candidate));
  if (!byFit || !chosen) return byFit;
  const left = `${leftOf(chosen).toFixed(2)} of the sticky-strike delta’s variance`;
  const warning = leftOf(chosen) > 1 ? ' Hedge by the market’s rule, and not by a model’s.' : '';
  if (chosen === byFit.chosen) return { chosen, reason: `${byFit.reason} Its delta left ${left}.${warning}` };
  const rival = byFit.chosen;
  const ofRival = Number.isNaN(leftOf(rival)) ? 'could not be tried' : `left ${leftOf(rival).toFixed(2)}`;
  return {
    chosen,
    reason:
      `Use ${chosen.model.label}: its ${nameOfError(chosen)} is ${bp(errorOf(chosen))}, and its delta left ${left}. ` +
      `${rival.model.label} fits to ${bp(errorOf(rival))}, but its delta ${ofRival}.${warning}`,
  };
}

import type { Marks } from '../../marks/marks';
import type { Setting } from '../../models/setting';

/** Where a job takes its vols from: a model's setting, or marks, which a move between two settings may carry along. */
export type Source =
  | Setting
  | {
      readonly marks: Pick<Marks, 'splines' | 'clock'>;
      readonly whatIf?: { readonly from: Setting; readonly to: Setting };
    };

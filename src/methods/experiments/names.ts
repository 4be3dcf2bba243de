/** Every experiment's title. The command line and the app list them without loading any. */
export const EXPERIMENT_TITLES = {
  recovery: 'Parameter recovery',
  budget: 'Recovery at the papers’ budget',
  learning: 'Training size',
  accuracy: 'Network against pricer',
  curves: 'Steps against the parametric curve',
  times: 'Calibration times',
  optimisers: 'Optimisers',
  barriers: 'Digital barriers',
  recognition: 'Model recognition',
} as const;

export type ExperimentName = keyof typeof EXPERIMENT_TITLES;

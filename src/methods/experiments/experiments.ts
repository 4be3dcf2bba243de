import type { Report } from '../report';
import { accuracy } from './accuracy';
import { barriers } from './barriers';
import { budget } from './budget';
import { curves } from './curves';
import type { Lab } from './lab';
import { learningCurves } from './learning-curves';
import type { ExperimentName } from './names';
import { optimisers } from './optimisers';
import { recognition } from './recognition';
import { recovery } from './recovery';
import { times } from './times';

export const EXPERIMENTS: Record<ExperimentName, (lab: Lab) => Promise<Report>> = {
  recovery: (lab) => recovery(lab, lab.size.count(1000)),
  budget,
  learning: learningCurves,
  accuracy,
  curves,
  times,
  optimisers,
  barriers,
  recognition,
};

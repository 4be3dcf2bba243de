/** The papers' methods, each with its own label points and network. */
import { PAPER_TIMES } from '../../curves/parameters';
import type { Strip } from '../../surface/vol-surface';
import { roughBergomi } from '../../models/rbergomi';
import { roughHeston } from '../../models/rheston';
import { type Design, pack, unpack } from '../../training/design';
import { Box } from './box';
import { labelShard, type LabelPoints } from './labels';
import { ADAPTIVE_GRID, FIXED_GRID, randomGrid, randomPoint, randomSmile } from './layouts';
import { NARROW, PAPER_TRAINING, WIDE } from './training';

export interface PaperMethod extends Design {
  readonly label: string;
  readonly box: Box;
  /** The points that the network gives or takes. A pointwise network has none. */
  readonly grid?: readonly Strip[];
  /** The network maps vols to parameters, and needs no optimiser. */
  readonly isDirect?: boolean;
}

function methodOf(id: string, label: string, box: Box, points: LabelPoints): PaperMethod {
  const source: Design['source'] = { id, shard: (random, purpose) => labelShard(box, points, random, purpose) };
  const grid = typeof points === 'function' ? undefined : points;
  return { ...PAPER_TRAINING, id, label, box, grid, hidden: grid ? NARROW : WIDE, source };
}

// As in both papers, a grid network's curve steps at the grid's expiries. The adaptive grid's are `PAPER_TIMES`.
const FIXED_TIMES = FIXED_GRID.map(({ T }) => T);
const STEPPED = new Box(roughHeston, PAPER_TIMES);

export const fixedGrid = methodOf('fixed-grid', 'Fixed grid', new Box(roughHeston, FIXED_TIMES), FIXED_GRID);
export const adaptiveGrid = methodOf('adaptive-grid', 'Adaptive grid', STEPPED, ADAPTIVE_GRID);
export const singlePoints = methodOf('single-points', 'Single points', STEPPED, randomPoint);
export const randomSmiles = methodOf('random-smiles', 'Random smiles', STEPPED, randomSmile);
export const randomGrids = methodOf('random-grids', 'Random grids', STEPPED, randomGrid);
export const parametricGrids = methodOf(
  'random-grids-parametric',
  'Random grids, parametric',
  new Box(roughHeston),
  randomGrid,
);
export const bergomiFixedGrid = methodOf(
  'fixed-grid-rbergomi',
  'Fixed grid, rough Bergomi',
  new Box(roughBergomi, FIXED_TIMES),
  FIXED_GRID,
);
export const bergomiGrids = methodOf(
  'random-grids-parametric-rbergomi',
  'Random grids, parametric, rough Bergomi',
  new Box(roughBergomi),
  randomGrid,
);

/** Hernandez's map: the adaptive grid's examples with their roles swapped. */
export const directMap: PaperMethod = {
  ...adaptiveGrid,
  id: 'direct-map',
  label: 'Direct map',
  hidden: WIDE,
  isDirect: true,
  rearrange: (examples) =>
    pack(
      unpack(examples)
        .filter(({ targets }) => !targets.includes(NaN))
        .map(({ inputs, targets }) => ({ inputs: targets, targets: inputs })),
    ),
};

export const PAPER_METHODS: readonly PaperMethod[] = [
  fixedGrid,
  adaptiveGrid,
  directMap,
  singlePoints,
  randomSmiles,
  randomGrids,
  parametricGrids,
  bergomiFixedGrid,
  bergomiGrids,
];

/** The loops over paths. They are compiled to WebAssembly, which `../machine.ts` runs, and translated for a GPU. */
export { fitLeverage } from './fit-leverage';
export { applyLeverage, tally } from './leverage';
export { split } from './noise';
export { accumulate, addTimes, findTilts, move, readSpots, watch } from './spot';
export { lognormalMean, lognormalStep, remember, squareRootMean, squareRootStep } from './variance';

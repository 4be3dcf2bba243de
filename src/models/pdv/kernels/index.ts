/** The model's loops over paths, which are compiled to WebAssembly. */
export { combine, dot, exponentiate, moveSpots, multiply, pay, toFourthPower } from './arrays';
export { describeStates } from './state';
export { step } from './step';

/** What a batch of paths runs on, and the processor as such a machine. */
import { instantiate, PAGE } from '../math/simd/instantiate';
import type { Random } from '../math/random';
import { sobolNormals } from './sobol';
import type * as Kernels from './kernels';
import * as compiled from './kernels/index.ts?assembly';

/** The address of an array of single-precision numbers. */
export type Address = number;

export interface Machine {
  readonly kernels: typeof Kernels;
  /** An array that lasts as long as the batch. */
  allocate(count: number, value?: number): Address;
  /** One that the kernels only read. */
  constant(values: ArrayLike<number>): Address;
  /** `sobolNormals`, as an array for each dimension. */
  sobol(count: number, dimensions: number, random: Random): Address[];
}

/** A number of paths on a machine. */
export interface Paths {
  readonly machine: Machine;
  readonly count: number;
}

/** Tables that last lie below this address, and a batch's arrays above it. */
export const TABLES_END = 2 ** 20;

const memory = new WebAssembly.Memory({ initial: TABLES_END / PAGE });
let [nextTable, next] = [PAGE, TABLES_END];

/** A view holds only until the next allocation. */
export const floatsAt = (address: Address, count: number): Float32Array =>
  new Float32Array(memory.buffer, address, count);
export const doublesAt = (address: Address, count: number): Float64Array =>
  new Float64Array(memory.buffer, address, count);
export const addressesAt = (address: Address, count: number): Uint32Array =>
  new Uint32Array(memory.buffer, address, count);

const bytesFor = (count: number): number => 16 * Math.ceil(count / 4);

/** Returns a function that gives the address of a table, which is made when it is first wanted. */
export function table(make: () => ArrayLike<number>): () => Address {
  let address: Address | undefined;
  return () => {
    if (address) return address;
    const values = make();
    floatsAt((address = nextTable), values.length).set(values);
    nextTable += bytesFor(values.length);
    return address;
  };
}

function allocate(count: number, value = 0): Address {
  const address = next;
  // Arrays whose distance is a power of two would share a few lines of the cache.
  next += bytesFor(count) + 64;
  const lacking = next - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
  floatsAt(address, count).fill(value);
  return address;
}

function constant(values: ArrayLike<number>): Address {
  const address = allocate(values.length);
  floatsAt(address, values.length).set(values);
  return address;
}

function sobol(count: number, dimensions: number, random: Random): Address[] {
  const points = sobolNormals(count, dimensions, random);
  return Array.from({ length: dimensions }, (_, dimension) => {
    const address = allocate(count);
    const values = floatsAt(address, count);
    for (let path = 0; path < count; path++) values[path] = points[path * dimensions + dimension];
    return address;
  });
}

/**
 * Returns a function that gives compiled kernels, at work on the processor's arrays. They are read and started when first
 * wanted, so the models' definitions also load where nothing compiles the kernels, as in a browser test's own code.
 */
export function kernelsOf<Compiled>(module: { default: string }): () => Compiled {
  let instance: Compiled | undefined;
  return () => (instance ??= instantiate<Compiled>(module.default, memory));
}

const kernels = kernelsOf<typeof Kernels>(compiled);

/** The processor, ready for a new batch. That ends the arrays of the one before. */
export function freshProcessor(): Machine {
  next = TABLES_END;
  return { kernels: kernels(), allocate, constant, sobol };
}

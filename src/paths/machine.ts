/** The compiled kernels, and the memory that they work in. */
import { instantiate, PAGE } from '../math/simd/instantiate';
import type * as Kernels from './kernels';
import code from './kernels/index.ts?assembly';

/** The address of an array of single-precision numbers. */
export type Address = number;

/** Tables that last lie below this address, and a batch's arrays above it. */
const TABLES_END = 2 ** 20;

const memory = new WebAssembly.Memory({ initial: TABLES_END / PAGE });
let [nextTable, next] = [PAGE, TABLES_END];
let instance: typeof Kernels | undefined;

export const kernels = (): typeof Kernels => (instance ??= instantiate<typeof Kernels>(code, memory));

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

/** An array that lasts until `release`. */
export function allocate(count: number, value = 0): Address {
  const address = next;
  // Arrays whose distance is a power of two would share a few lines of the cache.
  next += bytesFor(count) + 64;
  const lacking = next - memory.buffer.byteLength;
  if (lacking > 0) memory.grow(Math.ceil(lacking / PAGE));
  floatsAt(address, count).fill(value);
  return address;
}

export function release(): void {
  next = TABLES_END;
}

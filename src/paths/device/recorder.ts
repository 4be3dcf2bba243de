/** A machine that runs nothing: it writes down a batch's calls, for a GPU to make. */
import { range } from 'd3-array';
import type { Random } from '../../math/random';
import { normalTable, sobolKey } from '../../machine/sobol';
import { type Address, floatsAt, type Machine, table, TABLES_END } from '../../machine/machine';
import { ARRAYS, KERNELS } from './shader';

const normals = table(normalTable);
const float = new Float32Array(1);
const bits = new Uint32Array(float.buffer);

/** The calls and constants of all the batches of one dispatch. */
export class Recording {
  readonly calls: number[] = [];
  private readonly constants = new Map<ArrayLike<number>, Address>();
  private end = TABLES_END;

  /** Batches that give the same array share it. */
  constant(values: ArrayLike<number>): Address {
    if (!this.constants.has(values)) {
      this.constants.set(values, this.end);
      this.end += 4 * values.length;
    }
    return this.constants.get(values)!;
  }

  /** The processor's tables, and then the constants. */
  memory(): Float32Array {
    const memory = new Float32Array(this.end / 4);
    memory.set(floatsAt(0, TABLES_END / 4));
    for (const [values, address] of this.constants) memory.set(values, address / 4);
    return memory;
  }
}

export class Recorder implements Machine {
  readonly kernels: Machine['kernels'] & Record<'fill' | 'keep' | 'sobol', (...args: number[]) => void>;
  /** How many numbers its arrays hold. */
  size = 0;
  callCount = 0;
  /** Whether some call needs all the paths at once. */
  isJoint = false;

  constructor(private readonly recording: Recording) {
    const { calls } = recording;
    const recorders = KERNELS.map(({ name, isWhole, isOverPaths }, id) => [
      name,
      (...args: number[]): void => {
        this.isJoint ||= !isOverPaths;
        this.callCount++;
        calls.push(id);
        for (let i = 0; i < args.length; i++) {
          float[0] = args[i];
          calls.push(isWhole[i] ? args[i] : bits[0]);
        }
      },
    ]);
    this.kernels = Object.fromEntries(recorders);
  }

  allocate(count: number, value = 0): Address {
    const address = ARRAYS + 4 * this.size;
    this.size += count;
    if (value !== 0) this.kernels.fill(4 * count, address, value);
    return address;
  }

  constant(values: ArrayLike<number>): Address {
    return this.recording.constant(values);
  }

  sobol(count: number, dimensions: number, random: Random): Address[] {
    return range(dimensions).map((dimension) => {
      const out = this.allocate(count);
      this.kernels.sobol(4 * count, this.constant(sobolKey(dimension, random)), normals(), out);
      return out;
    });
  }
}

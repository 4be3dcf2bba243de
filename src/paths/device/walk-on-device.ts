/** Many batches take all their steps in one dispatch. Only what the payoffs read comes back. */
import { range } from 'd3-array';
import { compute, MOST_SCRATCH } from '../../math/gpu';
import { THREADS } from '../../machine/kernels/leverage-table';
import { type Address, freshProcessor } from '../../machine/machine';
import { movedSeen } from '../observer';
import { settle } from '../settle';
import { takeSteps, type Walk, walk } from '../walk';
import { Recorder, Recording } from './recorder';
import { SHADER } from './shader';

/**
 * A system resets a GPU that does not answer for about two seconds, so a dispatch's work is bounded: it is the number
 * of calls times their paths. Each moves about 20 bytes, so this is a quarter of a second at 20 GB a second.
 */
const MOST_WORK = 2 ** 28;
/** A call takes a GPU about as long for fewer paths. */
const FEWEST_PATHS = 4096;

/** Batches that go to the GPU together. */
class Load {
  private readonly recording = new Recording();
  private readonly groups: number[] = [];
  private readonly settlers: ((results: Float32Array) => Float64Array[])[] = [];
  private work = 0;
  private scratch = 0;
  private results = 0;

  /** Returns whether there was room. */
  add({ plan, draw, payoffs }: Walk): boolean {
    const { recording } = this;
    const recorder = new Recorder(recording);
    const first = recording.calls.length;
    const count = draw.paths;
    const seen = takeSteps(recorder, { plan, draw, payoffs });
    this.work += recorder.callCount * Math.max(count, FEWEST_PATHS);
    if (this.work > MOST_WORK || this.scratch + recorder.size > MOST_SCRATCH) return false;

    const places = new Map<Address, number>();
    for (const address of seen.flatMap((arrays) => Object.values(arrays).flat())) {
      if (places.has(address)) continue;
      places.set(address, this.results);
      recorder.kernels.keep(4 * count, address, 4 * this.results);
      this.results += count;
    }
    // Particles must meet at every step, which only the threads of one workgroup can do.
    const stride = recorder.isJoint ? THREADS : Math.max(THREADS, count);
    for (const path of range(0, stride, THREADS))
      this.groups.push(first, recording.calls.length, this.scratch, path, stride);
    this.scratch += recorder.size;

    this.settlers.push((results) => {
      const processor = freshProcessor();
      const copies = new Map(
        Array.from(places, ([address, place]) => [address, processor.constant(results.subarray(place, place + count))]),
      );
      return seen.map((own, i) =>
        settle(
          payoffs[i],
          movedSeen(own, (address) => copies.get(address)!),
          count,
          plan.carry,
        ),
      );
    });
    return true;
  }

  async *run(device: GPUDevice): AsyncGenerator<Float64Array[], void> {
    const { recording, groups, scratch } = this;
    const results = await compute(device, {
      code: SHADER,
      inputs: [new Uint32Array(groups), new Uint32Array(recording.calls), recording.memory()],
      scratch,
      results: this.results,
      workgroups: groups.length / 5,
    });
    for (const settler of this.settlers) yield settler(results);
  }
}

export async function* walkOnDevice(device: GPUDevice, walks: readonly Walk[]): AsyncGenerator<Float64Array[], void> {
  for (let next = 0; next < walks.length;) {
    const load = new Load();
    const first = next;
    while (next < walks.length && load.add(walks[next])) next++;
    if (next > first) yield* load.run(device);
    // A batch with thousands of steps or fixings is too large for any dispatch.
    else yield walk(walks[next++]);
  }
}

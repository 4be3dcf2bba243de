/** Runs compute shaders on a WebGPU device. */

export interface Dispatch {
  /** WGSL. Its bindings are the inputs, then the scratch memory, and then the results. */
  readonly code: string;
  readonly inputs: readonly (Float32Array | Uint32Array)[];
  /** How many single-precision numbers each holds. Both start as zeros. */
  readonly scratch: number;
  readonly results: number;
  readonly workgroups: number;
}

/** A dispatch takes at most so many numbers of scratch memory: 128 MiB, which every device allows. */
export const MOST_SCRATCH = 2 ** 25;

const pipelines = new WeakMap<GPUDevice, Map<string, Promise<GPUComputePipeline>>>();

function pipelineOf(device: GPUDevice, code: string): Promise<GPUComputePipeline> {
  const known = pipelines.get(device) ?? new Map<string, Promise<GPUComputePipeline>>();
  if (!known.has(code)) {
    const compute = { module: device.createShaderModule({ code }) };
    pipelines.set(device, known.set(code, device.createComputePipelineAsync({ layout: 'auto', compute })));
  }
  return known.get(code)!;
}

/**
 * One dispatch and one read-back. It rejects if the device reports an error, after which it would only give zeros.
 * Only want of memory is the GPU's own failure: any other error is a fault in the shader or in this code.
 */
export async function compute(
  device: GPUDevice,
  { code, inputs, scratch, results, workgroups }: Dispatch,
): Promise<Float32Array> {
  const pipeline = await pipelineOf(device, code);
  const { STORAGE, COPY_DST, COPY_SRC, MAP_READ } = GPUBufferUsage;
  const scopes = ['validation', 'out-of-memory'] as const;
  for (const scope of scopes) device.pushErrorScope(scope);
  const make = (count: number, usage: number): GPUBuffer => device.createBuffer({ size: 4 * count, usage });
  const bound = [
    ...inputs.map(({ length }) => make(length, STORAGE | COPY_DST)),
    make(scratch, STORAGE),
    make(results, STORAGE | COPY_SRC),
  ];
  const readable = make(results, MAP_READ | COPY_DST);
  inputs.forEach((values, i) => device.queue.writeBuffer(bound[i], 0, values));

  const encoder = device.createCommandEncoder();
  const pass = encoder.beginComputePass();
  const entries = bound.map((buffer, binding) => ({ binding, resource: { buffer } }));
  pass.setPipeline(pipeline);
  pass.setBindGroup(0, device.createBindGroup({ layout: pipeline.getBindGroupLayout(0), entries }));
  pass.dispatchWorkgroups(workgroups);
  pass.end();
  encoder.copyBufferToBuffer(bound.at(-1)!, 0, readable, 0, readable.size);
  device.queue.submit([encoder.finish()]);
  try {
    // The scopes are popped in reverse. A buffer that could not be made also fails validation, so memory comes first.
    const [noMemory, invalid] = await Promise.all(scopes.map(() => device.popErrorScope()));
    if (noMemory) throw Object.assign(new Error('ran out of memory'), { name: 'GpuFailure' });
    if (invalid) throw new Error(`smilefit made an invalid call to the GPU: ${invalid.message}`);
    await readable.mapAsync(GPUMapMode.READ);
    return new Float32Array(readable.getMappedRange().slice(0));
  } finally {
    for (const buffer of [...bound, readable]) buffer.destroy();
  }
}

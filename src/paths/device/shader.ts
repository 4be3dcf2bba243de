/** One shader that holds every kernel, and makes a recorded list of calls to them. */
import translated from '../../machine/kernels/index.ts?wgsl';
import machine from './machine.wgsl?raw';

/** A batch's own arrays lie above this address, and the tables and constants below it. */
export const ARRAYS = 2 ** 30;

/** A kernel is a function that returns nothing and takes an address or a size first. */
const SIGNATURE = /^fn (\w+)_\((\w+ ?: usize_[^)]*)\) \{/gm;

export const KERNELS = Array.from((machine + translated).matchAll(SIGNATURE), ([, name, list]) => ({
  name,
  isWhole: list.split(',').map((parameter) => parameter.includes('usize')),
  isOverPaths: list.startsWith('bytes'),
}));

const cases = KERNELS.map(({ name, isWhole, isOverPaths }, id) => {
  const words = isWhole.map((whole, i) => (whole ? `calls[at + ${i + 1}]` : `bitcast<f32>(calls[at + ${i + 1}])`));
  const call = `${name}_(${words});`;
  return `case ${id}u: { ${isOverPaths ? call : `if (thread == 0) { ${call} }`} at += ${words.length + 1}; }`;
});

export const SHADER = `
const ARRAYS = ${ARRAYS}u;
${machine}
${translated}
@compute @workgroup_size(THREADS_)
fn main(@builtin(workgroup_id) id: vec3u, @builtin(local_invocation_index) thread: u32) {
  let group = groups[id.x];
  firstArray = group[2];
  firstPath = 4 * (group[3] + thread);
  pathStride = 4 * group[4];
  for (var at = group[0]; at < group[1];) {
    switch calls[at] {
      ${cases.join('\n')}
      default: { return; }
    }
    storageBarrier();
  }
}`;

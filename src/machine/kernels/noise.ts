/** Brownian bridges. */
import { add, sub, times } from '../../math/simd/vector';

/**
 * Splits the normal of a span of time in two, with the help of a fresh one. `out` becomes that of its first part, and
 * `span` that of the rest. The last two arguments are the roots of the parts' shares. `out` may be `fresh`.
 */
export function split(bytes: usize, span: usize, fresh: usize, out: usize, rootShare: f32, rootRest: f32): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const whole = v128.load(span + at);
    const detail = v128.load(fresh + at);
    v128.store(out + at, add(times(rootShare, whole), times(rootRest, detail)));
    v128.store(span + at, sub(times(rootRest, whole), times(rootShare, detail)));
  }
}

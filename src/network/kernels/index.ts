/** A perceptron's loops. They are compiled to WebAssembly, which `../compiled.ts` runs. Matrices lie row after row. */
import { add, all, exp, mul, sub, times } from '../../math/simd/vector';

/**
 * out = a × b + bias. It works on four rows and eight columns at a time, which fill the processor's registers, so there
 * must be a multiple of so many. `innerBytes` and `columnBytes` are the sizes of a row of `a` and of `b`.
 */
export function multiply(
  rows: usize,
  innerBytes: usize,
  columnBytes: usize,
  a: usize,
  b: usize,
  bias: usize,
  out: usize,
): void {
  for (let row: usize = 0; row < rows; row += 4) {
    for (let column: usize = 0; column < columnBytes; column += 32) {
      let left0 = v128.load(bias + column);
      let right0 = v128.load(bias + column, 16);
      let left1 = left0;
      let right1 = right0;
      let left2 = left0;
      let right2 = right0;
      let left3 = left0;
      let right3 = right0;
      let weights = b + column;
      for (let at = a + row * innerBytes, end = at + innerBytes; at < end; at += 4, weights += columnBytes) {
        const left = v128.load(weights);
        const right = v128.load(weights, 16);
        let value = v128.load32_splat(at);
        left0 = add(left0, mul(value, left));
        right0 = add(right0, mul(value, right));
        value = v128.load32_splat(at + innerBytes);
        left1 = add(left1, mul(value, left));
        right1 = add(right1, mul(value, right));
        value = v128.load32_splat(at + 2 * innerBytes);
        left2 = add(left2, mul(value, left));
        right2 = add(right2, mul(value, right));
        value = v128.load32_splat(at + 3 * innerBytes);
        left3 = add(left3, mul(value, left));
        right3 = add(right3, mul(value, right));
      }
      const to = out + row * columnBytes + column;
      storeBoth(to, left0, right0);
      storeBoth(to + columnBytes, left1, right1);
      storeBoth(to + 2 * columnBytes, left2, right2);
      storeBoth(to + 3 * columnBytes, left3, right3);
    }
  }
}

function storeBoth(address: usize, left: v128, right: v128): void {
  v128.store(address, left);
  v128.store(address, right, 16);
}

/** Turns each value x into x / (1 + e⁻ˣ), and keeps that function's slope there. */
export function activate(bytes: usize, values: usize, slopes: usize): void {
  for (let at: usize = 0; at < bytes; at += 16) {
    const sum = v128.load(values + at);
    const gate = f32x4.div(all(1), add(all(1), exp(times(-1, sum))));
    const value = mul(sum, gate);
    v128.store(values + at, value);
    v128.store(slopes + at, sub(add(gate, value), mul(gate, value)));
  }
}

/** Multiplies each row of `values` by the row of `slopes` that its entry of `owners` names. */
export function scale(rows: usize, rowBytes: usize, values: usize, slopes: usize, owners: usize): void {
  for (let row: usize = 0; row < rows; row++) {
    const own = values + row * rowBytes;
    const factors = slopes + load<usize>(owners + 4 * row) * rowBytes;
    for (let at: usize = 0; at < rowBytes; at += 16)
      v128.store(own + at, mul(v128.load(own + at), v128.load(factors + at)));
  }
}

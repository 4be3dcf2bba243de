/**
 * What a network's outputs mean: a whole smile, as implied variance over mean forward variance, in z = ln(K/F)/√w.
 *
 *   ratio(z) = level × (1 + Σⱼ cⱼ (hingeⱼ(gain × z) − hingeⱼ(0))),   hingeⱼ(x) = √((x − mⱼ)² + sⱼ²) ± (x − mⱼ)
 *
 * Wings are linear in variance, and every derivative is closed-form. Each hinge rises on one side only, so a steep
 * put wing and a flat call wing need no cancellation between large terms.
 */

/** The side on which each hinge rises, and its width when the network's outputs are zero. */
export const SIDES = [-1, 1, -1, 1, -1, 1, -1];
export const WIDTHS = [0.5, 0.5, 2, 2, 6, 6, 16];
const TERMS = SIDES.length;

/** The outputs are ln(level) and ln(gain), and then for each hinge its size c, and changes to its ln(s) and m/s. */
export const OUTPUT_COUNT = 2 + 3 * TERMS;

/** Far out on a falling wing the ratio can pass zero, where it has no root. */
export const LEAST_RATIO = 1e-6;

export class SmileShape {
  private level = NaN;
  private gain = NaN;
  /** Four numbers for each hinge: its size c, its centre m, its width s, and √(m² + s²). */
  private readonly terms = new Array<number>(4 * TERMS).fill(NaN);

  load(outputs: Float32Array, offset: number): this {
    const { terms } = this;
    this.level = Math.exp(outputs[offset]);
    this.gain = Math.exp(outputs[offset + 1]);
    for (let j = 0, at = offset + 2; j < TERMS; j++, at += 3) {
      const width = WIDTHS[j] * Math.exp(outputs[at + 1]);
      const tilt = outputs[at + 2] + SIDES[j];
      terms[4 * j] = outputs[at];
      terms[4 * j + 1] = width * tilt;
      terms[4 * j + 2] = width;
      terms[4 * j + 3] = width * Math.sqrt(1 + tilt * tilt);
    }
    return this;
  }

  ratio(z: number): number {
    const { terms } = this;
    const x = this.gain * z;
    let sum = 1;
    for (let j = 0; j < TERMS; j++) {
      const offset = x - terms[4 * j + 1];
      const width = terms[4 * j + 2];
      sum += terms[4 * j] * (Math.sqrt(offset * offset + width * width) - terms[4 * j + 3] + SIDES[j] * x);
    }
    return this.level * sum;
  }

  /** Returns the ratio, and writes into `out` its derivative in each of the network's outputs. */
  gradient(z: number, out: Float64Array): number {
    const { terms, level } = this;
    const x = this.gain * z;
    let ratio = level;
    let stretch = 0;
    for (let j = 0; j < TERMS; j++) {
      const size = level * terms[4 * j];
      const centre = terms[4 * j + 1];
      const width = terms[4 * j + 2];
      const root = Math.sqrt((x - centre) * (x - centre) + width * width);
      const rootSlope = (x - centre) / root;
      const rise = root - terms[4 * j + 3] + SIDES[j] * x;
      const stretched = x * (rootSlope + SIDES[j]);
      ratio += size * rise;
      stretch += size * stretched;
      out[2 + 3 * j] = level * rise;
      out[3 + 3 * j] = size * (rise - stretched);
      out[4 + 3 * j] = -size * width * (rootSlope + centre / terms[4 * j + 3]);
    }
    out[0] = ratio;
    out[1] = stretch;
    return ratio;
  }

  /** The ratio's first two derivatives in z. */
  derivatives(z: number): { slope: number; curvature: number } {
    const { terms, level, gain } = this;
    let [slope, curvature] = [0, 0];
    for (let j = 0; j < TERMS; j++) {
      const offset = gain * z - terms[4 * j + 1];
      const root = Math.hypot(offset, terms[4 * j + 2]);
      slope += terms[4 * j] * (offset / root + SIDES[j]);
      curvature += (terms[4 * j] * terms[4 * j + 2] ** 2) / root ** 3;
    }
    return { slope: level * gain * slope, curvature: level * gain * gain * curvature };
  }
}

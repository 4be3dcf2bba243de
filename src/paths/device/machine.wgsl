// The types, memory and instructions that the translated kernels rest on, and the few kernels that a GPU does its own way.

alias usize_ = u32;
alias f32_ = f32;
alias f64_ = f32;
alias v128_ = f32;

// For each workgroup: where its calls begin and end, where its arrays begin, its first path, and the stride between paths.
@group(0) @binding(0) var<storage> groups: array<array<u32, 5>>;
@group(0) @binding(1) var<storage> calls: array<u32>;
@group(0) @binding(2) var<storage> constants: array<f32>;
@group(0) @binding(3) var<storage, read_write> arrays: array<f32>;
@group(0) @binding(4) var<storage, read_write> results: array<f32>;

var<private> firstArray: u32;
// Both are in bytes.
var<private> firstPath: u32;
var<private> pathStride: u32;

fn load_(address: u32) -> f32 {
  if (address < ARRAYS) {
    return constants[address / 4];
  }
  return arrays[firstArray + (address - ARRAYS) / 4];
}

fn store_(address: u32, value: f32) {
  arrays[firstArray + (address - ARRAYS) / 4] = value;
}

fn v128_load(address: u32) -> f32 { return load_(address); }
fn v128_store(address: u32, value: f32) { store_(address, value); }
fn f32x4_splat(a: f32) -> f32 { return a; }
fn f32x4_add(a: f32, b: f32) -> f32 { return a + b; }
fn f32x4_sub(a: f32, b: f32) -> f32 { return a - b; }
fn f32x4_mul(a: f32, b: f32) -> f32 { return a * b; }
fn f32x4_div(a: f32, b: f32) -> f32 { return a / b; }
fn f32x4_pmin(a: f32, b: f32) -> f32 { return min(a, b); }
fn f32x4_pmax(a: f32, b: f32) -> f32 { return max(a, b); }
fn f32x4_sqrt(a: f32) -> f32 { return sqrt(a); }
fn f32x4_abs(a: f32) -> f32 { return abs(a); }
fn f32x4_floor(a: f32) -> f32 { return floor(a); }
fn Math_min(a: f32, b: f32) -> f32 { return min(a, b); }
fn Math_max(a: f32, b: f32) -> f32 { return max(a, b); }
fn Math_sqrt(a: f32) -> f32 { return sqrt(a); }
// A GPU's own logarithm is coarse near 1, which is where the kernels want it.
fn Math_log(a: f32) -> f32 {
  let u = (a - 1) / (a + 1);
  return select(log(a), 2 * u * (1 + u * u / 3), abs(u) < 0.02);
}
fn isAnyBelow_(a: f32, b: f32) -> bool { return a < b; }
fn exp_(x: f32) -> f32 { return exp(clamp(x, -40, 40)); }

fn lookUp_(table: u32, index: f32, share: f32) -> f32 {
  let entry = table + 4 * u32(index);
  return between_(load_(entry), load_(entry + 4), share);
}

fn fill_(bytes: usize_, out: usize_, value: f32_) {
  for (var at = firstPath; at < bytes; at += pathStride) {
    store_(out + at, value);
  }
}

// Copies an array to the results, from the byte `place` on.
fn keep_(bytes: usize_, values: usize_, place: usize_) {
  for (var at = firstPath; at < bytes; at += pathStride) {
    results[(place + at) / 4] = load_(values + at);
  }
}

// See `sobolKey`.
fn sobol_(bytes: usize_, key: usize_, normals: usize_, out: usize_) {
  for (var at = firstPath; at < bytes; at += pathStride) {
    var cell = u32(load_(key));
    for (var bits = (at / 4) ^ (at / 8); bits > 0; bits &= bits - 1) {
      cell ^= u32(load_(key + 4 + 4 * countTrailingZeros(bits)));
    }
    store_(out + at, load_(normals + 4 * cell));
  }
}

// Each thread adds up its own paths, and then the threads' sums are added in a fixed order, so a seed gives one result.
fn tally_(bytes: usize_, logSpots: usize_, variances: usize_, sums: usize_, scratch: usize_, width: f32_) {
  for (var at = firstPath; at < bytes; at += pathStride) {
    let k = load_(logSpots + at);
    let position = positionOf_(k, width);
    let variance = load_(variances + at);
    let terms = array(1, exp_(k), variance, fract(position), fract(position) * variance);
    for (var column = 0u; column < SUMS_; column++) {
      let entry = scratch + (u32(position) * SUMS_ + column) * pathStride + firstPath;
      store_(entry, load_(entry) + terms[column]);
    }
  }
  storageBarrier();
  for (var sum = firstPath / 4; sum < SUMS_ * (CELLS_ + 1); sum += THREADS_) {
    var total = 0.0;
    for (var entry = scratch + sum * pathStride; entry < scratch + (sum + 1) * pathStride; entry += 4) {
      total += load_(entry);
      store_(entry, 0);
    }
    store_(sums + 8 * sum, total);
  }
}

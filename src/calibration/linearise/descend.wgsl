// One workgroup takes one trial: it finds the quotes' normal equations there, and then goes on downhill by itself.
// On the way, the network's inputs and each expiry's variance move in straight lines with the coordinates, and the
// cost's other terms follow their quadratic. `on-device.ts` adds the constants, and `trial-data.ts` lays out the data.

struct Sizes {
  coordinates: u32,
  expiries: u32,
  nodes: u32,
  layers: u32,
  // The most entries that any row has, in the network or in the Jacobian.
  widest: u32,
  // How many numbers a trial has in each buffer.
  data: u32,
  scratch: u32,
  results: u32,
  widths: array<u32>,
}

@group(0) @binding(0) var<storage> sizes: Sizes;
@group(0) @binding(1) var<storage> weights: array<f32>;
@group(0) @binding(2) var<storage> data: array<f32>;
@group(0) @binding(3) var<storage, read_write> scratch: array<f32>;
@group(0) @binding(4) var<storage, read_write> results: array<f32>;

const THREADS = 128u;
const MOST_STEPS = 8;
const FIRST_DAMPING = 1e-3;
// The descent ends when a step promises less than these shares of the cost and of its fall so far, together.
const LEAST_OF_COST = 1e-4;
const LEAST_OF_FALL = 0.01;

// Where each of this trial's arrays begins. A system is [J r]ᵀ[J r]: its last row has the gradient and then the cost.
struct Places {
  inputs: u32,
  tangents: u32,
  quotes: u32,
  others: u32,
  bounds: u32,
  growths: u32,
  slopes: u32,
  residuals: u32,
  byVariance: u32,
  system: u32,
  best: u32,
  // Two arrays that the layers write in turn, laid out as [entry, row].
  sides: vec2u,
}

var<private> at: Places;
var<private> thread: u32;
// The moves from the trial's coordinates: the one under evaluation, and the best so far.
var<workgroup> tried: array<f32, MOST_COORDINATES>;
var<workgroup> kept: array<f32, MOST_COORDINATES>;
var<workgroup> isDone: bool;

fn sync() {
  storageBarrier();
  workgroupBarrier();
}

fn loadInputs() {
  let width = sizes.widths[0] + 1;
  let count = sizes.expiries * width;
  for (var i = thread; i < count; i += THREADS) {
    var change = 0.0;
    for (var c = 0u; c < sizes.coordinates; c++) {
      change += tried[c] * data[at.tangents + c * count + i];
    }
    if (i % width == width - 1) {
      scratch[at.growths + i / width] = max(1 + change, 0.01);
    } else {
      scratch[at.sides[0] + (i % width) * sizes.expiries + i / width] = data[at.inputs + i] + change;
    }
  }
  sync();
}

// Leaves the outputs on the side of the last layer, and returns the number of weights.
fn forward() -> u32 {
  let rows = sizes.expiries;
  var first = 0u;
  for (var layer = 0u; layer < sizes.layers; layer++) {
    let inputs = sizes.widths[layer];
    let outputs = sizes.widths[layer + 1];
    let source = at.sides[layer % 2];
    for (var i = thread; i < outputs * rows; i += THREADS) {
      let column = first + i / rows;
      let row = source + i % rows;
      var sum = weights[column + inputs * outputs];
      for (var j = 0u; j < inputs; j++) {
        sum += scratch[row + j * rows] * weights[column + j * outputs];
      }
      if (layer + 1 < sizes.layers) {
        let gate = 1 / (1 + exp(min(-sum, 80)));
        sum *= gate;
        scratch[at.slopes + layer * sizes.widest * rows + i] = gate + sum - gate * sum;
      }
      scratch[at.sides[(layer + 1) % 2] + i] = sum;
    }
    first += (inputs + 1) * outputs;
    sync();
  }
  return first;
}

// Each quote's weighted residual, and its derivatives in the outputs, which go to the other side. See `SmileShape`.
fn findResiduals() {
  let rows = sizes.expiries * sizes.nodes;
  for (var row = thread; row < rows; row += THREADS) {
    let expiry = row / sizes.nodes;
    let outputs = at.sides[sizes.layers % 2] + expiry;
    let growth = scratch[at.growths + expiry];
    let variance = growth * data[at.inputs + (expiry + 1) * (sizes.widths[0] + 1) - 1];
    let level = exp(scratch[outputs]);
    let x = exp(scratch[outputs + sizes.expiries]) * data[at.quotes + 3 * row] / sqrt(variance);
    var slopes: array<f32, OUTPUT_COUNT>;
    slopes[0] = level;
    for (var j = 0u; j < HINGES; j++) {
      let first = 2 + 3 * j;
      let size = level * scratch[outputs + first * sizes.expiries];
      let width = WIDTHS[j] * exp(scratch[outputs + (first + 1) * sizes.expiries]);
      let tilt = scratch[outputs + (first + 2) * sizes.expiries] + SIDES[j];
      let secant = sqrt(1 + tilt * tilt);
      let offset = x - width * tilt;
      let root = sqrt(offset * offset + width * width);
      // A difference of roots, written as a quotient, which loses no digits when the hinge is wide.
      let rise = x * ((offset - width * tilt) / (root + width * secant) + SIDES[j]);
      let stretched = x * (offset / root + SIDES[j]);
      slopes[0] += size * rise;
      slopes[1] += size * stretched;
      slopes[first] = level * rise;
      slopes[first + 1] = size * (rise - stretched);
      slopes[first + 2] = -size * width * (offset / root + tilt / secant);
    }
    let vol = sqrt(variance * max(slopes[0], LEAST_RATIO));
    let rootWeight = data[at.quotes + 3 * row + 2];
    let scale = rootWeight * variance / (2 * vol);
    scratch[at.residuals + row] = rootWeight * (vol - data[at.quotes + 3 * row + 1]);
    scratch[at.byVariance + row] = scale * (slopes[0] - slopes[1] / 2) / growth;
    for (var j = 0u; j < OUTPUT_COUNT; j++) {
      scratch[at.sides[(sizes.layers + 1) % 2] + j * rows + row] = scale * slopes[j];
    }
  }
  sync();
}

// Takes the residuals' derivatives back to the inputs, which end on side 1.
fn pullBack(weightCount: u32) {
  let rows = sizes.expiries * sizes.nodes;
  var first = weightCount;
  for (var layer = sizes.layers; layer > 0; layer--) {
    let inputs = sizes.widths[layer - 1];
    let outputs = sizes.widths[layer];
    let source = at.sides[(layer + 1) % 2];
    first -= (inputs + 1) * outputs;
    for (var i = thread; i < inputs * rows; i += THREADS) {
      let line = first + (i / rows) * outputs;
      let row = source + i % rows;
      var sum = 0.0;
      for (var j = 0u; j < outputs; j++) {
        sum += scratch[row + j * rows] * weights[line + j];
      }
      if (layer > 1) {
        sum *= scratch[at.slopes + (layer - 2) * sizes.widest * sizes.expiries + i / sizes.nodes];
      }
      scratch[at.sides[layer % 2] + i] = sum;
    }
    sync();
  }
}

fn findSystem() {
  let rows = sizes.expiries * sizes.nodes;
  let size = sizes.coordinates + 1;
  let width = sizes.widths[0];
  for (var i = thread; i < size * rows; i += THREADS) {
    let row = i % rows;
    var sum = scratch[at.residuals + row];
    if (i / rows < sizes.coordinates) {
      let tangent = at.tangents + (i / sizes.nodes) * (width + 1);
      sum = scratch[at.byVariance + row] * data[tangent + width];
      for (var j = 0u; j < width; j++) {
        sum += scratch[at.sides[1] + j * rows + row] * data[tangent + j];
      }
    }
    scratch[at.sides[0] + i] = sum;
  }
  sync();
  for (var i = thread; i < size * size; i += THREADS) {
    let pair = at.sides[0] + vec2u(i / size, i % size) * rows;
    var sum = 0.0;
    for (var row = 0u; row < rows; row++) {
      sum += scratch[pair.x + row] * scratch[pair.y + row];
    }
    scratch[at.system + i] = sum;
  }
  sync();
}

// A row of the other terms' system, times the move under evaluation followed by a 1.
fn othersAlong(row: u32) -> f32 {
  let first = at.others + row * (sizes.coordinates + 1);
  var sum = data[first + sizes.coordinates];
  for (var c = 0u; c < sizes.coordinates; c++) {
    sum += data[first + c] * tried[c];
  }
  return sum;
}

fn addOthers() {
  let last = sizes.coordinates;
  for (var i = thread; i < (last + 1) * (last + 1); i += THREADS) {
    let row = i / (last + 1);
    let column = i % (last + 1);
    var sum = data[at.others + i];
    if (max(row, column) == last) {
      sum = othersAlong(min(row, column));
    }
    for (var c = 0u; c < last && min(row, column) == last; c++) {
      sum += tried[c] * othersAlong(c);
    }
    scratch[at.system + i] += sum;
  }
  sync();
}

// Whether a coordinate of the best point lies on a bound that the cost pushes it against.
fn isHeld(c: u32) -> bool {
  let slope = scratch[at.best + sizes.coordinates * (sizes.coordinates + 1) + c];
  return select((kept[c] >= data[at.bounds + 2 * c + 1]), (kept[c] <= data[at.bounds + 2 * c]), slope > 0);
}

// Solves the best point's damped system by Gauss and Jordan's elimination, and tries the step within the bounds.
fn propose(damping: f32) {
  let last = sizes.coordinates;
  let size = last + 1;
  let cost = scratch[at.best + size * size - 1];
  for (var i = thread; i < last * size; i += THREADS) {
    let row = i / size;
    let column = i % size;
    var entry = scratch[at.best + i];
    if (isHeld(row) || (column < last && isHeld(column))) {
      entry = f32(row == column);
    } else if (row == column) {
      let room = data[at.bounds + 2 * row + 1] - data[at.bounds + 2 * row];
      entry += damping * (entry + cost / (room * room));
    }
    scratch[at.system + i] = entry;
  }
  sync();
  for (var pivot = 0u; pivot < last; pivot++) {
    let line = at.system + pivot * size;
    for (var i = thread; i < last * size; i += THREADS) {
      if (i / size != pivot && i % size > pivot) {
        let share = scratch[at.system + i - i % size + pivot] / scratch[line + pivot];
        scratch[at.system + i] -= share * scratch[line + i % size];
      }
    }
    sync();
  }
  if (thread < last) {
    let line = at.system + thread * size;
    let moved = kept[thread] - scratch[line + last] / scratch[line + thread];
    tried[thread] = clamp(moved, data[at.bounds + 2 * thread], data[at.bounds + 2 * thread + 1]);
  }
  sync();
}

fn place(trial: u32) {
  let size = sizes.coordinates + 1;
  let rows = sizes.expiries * sizes.nodes;
  at.inputs = trial * sizes.data;
  at.tangents = at.inputs + sizes.expiries * (sizes.widths[0] + 1);
  at.quotes = at.inputs + size * sizes.expiries * (sizes.widths[0] + 1);
  at.others = at.quotes + 3 * rows;
  at.bounds = at.others + size * size;
  at.growths = trial * sizes.scratch;
  at.slopes = at.growths + sizes.expiries;
  at.residuals = at.slopes + sizes.layers * sizes.widest * sizes.expiries;
  at.byVariance = at.residuals + rows;
  at.system = at.byVariance + rows;
  at.best = at.system + size * size;
  at.sides = at.best + size * size + vec2u(0, sizes.widest * rows);
}

// A trial's results are the quotes' system where it stands, then the best move, and last how far that lowers the cost.
@compute @workgroup_size(THREADS)
fn main(@builtin(workgroup_id) group: vec3u, @builtin(local_invocation_index) index: u32) {
  thread = index;
  place(group.x);
  let last = sizes.coordinates;
  let entries = (last + 1) * (last + 1);
  let out = group.x * sizes.results;
  var cost = 0.0;
  var fall = 0.0;
  var damping = 5 * FIRST_DAMPING;
  for (var steps = 0; steps <= MOST_STEPS; steps++) {
    loadInputs();
    let weightCount = forward();
    findResiduals();
    pullBack(weightCount);
    findSystem();
    for (var i = thread; i < entries && steps == 0; i += THREADS) {
      results[out + i] = scratch[at.system + i];
    }
    addOthers();

    let found = scratch[at.system + entries - 1];
    if (steps == 0 || found < cost) {
      fall += select(cost - found, 0, steps == 0);
      cost = found;
      damping = max(damping / 5, 1e-5);
      for (var i = thread; i < entries; i += THREADS) {
        scratch[at.best + i] = scratch[at.system + i];
      }
      if (thread < last) {
        kept[thread] = tried[thread];
      }
    } else {
      damping *= 10;
    }
    sync();
    propose(damping);
    if (thread == 0) {
      var promised = 0.0;
      for (var c = 0u; c < last; c++) {
        promised += abs(scratch[at.best + last * (last + 1) + c] * (tried[c] - kept[c]));
      }
      isDone = promised <= LEAST_OF_COST * cost + LEAST_OF_FALL * fall;
    }
    if (workgroupUniformLoad(&isDone)) {
      break;
    }
  }
  if (thread <= last) {
    results[out + entries + thread] = select(fall, kept[min(thread, last - 1)], thread < last);
  }
}

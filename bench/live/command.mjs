import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createInterface } from 'node:readline';
import { median } from 'd3-array';
import { batcher } from './batches.mjs';

/** The command answers a message with its memory after a collection. Its second thread loads this too, and has no channel. */
const REPORT_MEMORY =
  'data:text/javascript,if(process.channel){process.on("message",()=>{gc();process.send(process.memoryUsage())});process.channel.unref()}';

function startWatching(size) {
  const args = ['--expose-gc', '--import', REPORT_MEMORY, 'dist/node/cli.js', 'watch', '-', '--json'];
  const child = spawn(process.execPath, args, { stdio: ['pipe', 'pipe', 'ignore', 'ipc'] });
  const lines = createInterface({ input: child.stdout })[Symbol.asyncIterator]();
  const nextBatch = batcher(size);
  async function update() {
    const batch = nextBatch();
    const start = performance.now();
    child.stdin.write(batch);
    const { value } = await lines.next();
    const whole = performance.now() - start;
    const { marks, elapsedMs: fit } = JSON.parse(value);
    return { whole, marks: marks.elapsedMs, fit, rest: whole - Math.max(marks.elapsedMs, fit) };
  }
  return { child, update };
}

export async function roundTrips(size) {
  const { child, update } = startWatching(size);
  const times = [];
  for (let i = 0; i <= 60; i++) times.push(await update());
  child.stdin.end();
  const warm = (part) => median(times.slice(30), (time) => time[part]);
  return { 'round trip': warm('whole'), marks: warm('marks'), fit: warm('fit'), 'everything else': warm('rest') };
}

/** As many updates as ten a second would bring, without the waits between them. */
export async function soakCommand(minutes) {
  const { child, update } = startWatching(5000);
  const rows = {};
  for (let quarter = 1; quarter <= 4; quarter++) {
    const times = [];
    for (let i = 0; i < 150 * minutes; i++) times.push((await update()).whole);
    child.send('memory');
    const [{ heapUsed, external, rss }] = await once(child, 'message');
    rows[`${quarter * times.length} updates`] = {
      'round trip, ms': median(times),
      'heap and arrays, MB': (heapUsed + external) / 1e6,
      'resident, MB': rss / 1e6,
    };
  }
  child.stdin.end();
  return rows;
}

import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { mkdirSync, renameSync } from 'node:fs';
import { createServer, get } from 'node:http';
import { createInterface } from 'node:readline';
import { text } from 'node:stream/consumers';
import { expect, onTestFinished, test } from 'vitest';
import { readFeed } from '../../live/wire';
import { ALL, trueVol } from '../../quotes/market.test.data';
import { COMMAND, scratchFolder, smilefit } from '../../testing/command';

const path = scratchFolder();
const HEAD = 'T,strike,forward,bid_iv,ask_iv\n';

const rowsAt = (level) =>
  ALL.filter(({ side }) => side === 'C').map(({ T, strike, forward }) => {
    const vol = level * trueVol(strike, forward);
    return `${[T, strike, forward, 0.99 * vol, 1.01 * vol]}\n`;
  });
const tableAt = (level) => HEAD + rowsAt(level).join('');
/** The quotes are at 20% times their level, at the money. */
const levelOf = ({ marks }) => +(marks.tenors.find(({ tenor }) => tenor === '3M').atm / 0.2).toFixed(1);

function start(...args) {
  const child = spawn(process.execPath, [COMMAND, ...args]);
  onTestFinished(() => void child.kill());
  const [output, messages] = [child.stdout, child.stderr].map((input) =>
    createInterface({ input })[Symbol.asyncIterator](),
  );
  const line = async () => (await output.next()).value;
  const said = async (pattern) => {
    const { value, done } = await messages.next();
    expect(done, `The command ended without saying ${pattern}`).toBe(false);
    if (!pattern.test(value)) await said(pattern);
  };
  return { child, line, said, answer: async () => JSON.parse(await line()) };
}

test('each batch on standard input gets a line, and the last is what a fresh start gives', async () => {
  const { child, answer } = start('watch', '-', '--json');
  const send = (batch) => {
    child.stdin.write(`${batch}\n`);
    return answer();
  };
  expect(levelOf(await send(tableAt(1)))).toBe(1);
  expect(await send('oops\n')).toEqual({ error: 'standard input: The batch holds no row of quotes.' });
  await send(rowsAt(1.02).slice(0, 13).join(''));
  const last = await send(rowsAt(1.02).slice(13).join(''));
  child.stdin.end();
  expect(await once(child, 'exit')).toEqual([0, null]);

  const fresh = (command) =>
    JSON.parse(spawnSync(process.execPath, [COMMAND, command, '-', '--json'], { input: tableAt(1.02) }).stdout);
  const [marks, fit] = ['mark', 'calibrate'].map(fresh);
  expect(last.update).toBe(3);
  expect(last.misfit.error).toBeLessThan(1.03 * fit.misfit.error);
  // Half a spread is 20 bp, and two sets of marks inside it should agree to a tenth of that.
  marks.tenors
    .slice(2, 7)
    .forEach(({ atm }, i) => expect(Math.abs(atm - last.marks.tenors[i + 2].atm)).toBeLessThan(2e-4));
});

test('batches that have waited too long are answered together, with a line for each', () => {
  const input = [1, 1.1, 1.2, 1.3].map(tableAt).join('\n');
  const { stdout } = spawnSync(process.execPath, [COMMAND, 'watch', '-', '--json', '--max-lag', '0'], { input });
  const lines = String(stdout)
    .trim()
    .split('\n')
    .map((line) => JSON.parse(line));
  expect(lines).toHaveLength(4);
  expect(levelOf(lines[3])).toBe(1.3);
  expect(lines[3].update).toBeLessThan(4);
});

test('it follows the newest quote file of a folder, through a half-written one', async () => {
  mkdirSync(path('folder'));
  path('folder/a.csv', tableAt(1));
  const { answer, said } = start('watch', path('folder'), '--json', '--interval', '0.05');
  expect(levelOf(await answer())).toBe(1);
  path('folder/a.csv', tableAt(1.1).slice(0, 1500));
  await said(/half written.*Keeping the last good quotes/);
  renameSync(path('folder/b.csv.part', tableAt(1.2)), path('folder/b.csv'));
  expect(await answer()).toSatisfy((line) => levelOf(line) === 1.2 && line.file === 'b.csv');
});

test('it polls only the address that it was given, through every kind of failure', async () => {
  const requests = [];
  const replies = [
    (response) => response.setHeader('ETag', '"one"').end(tableAt(1)),
    (response) => response.writeHead(302, { Location: '/elsewhere' }).end(),
    (response) => response.end(),
    (response) => response.writeHead(200, { 'Content-Length': 9999 }).write(HEAD, () => response.destroy()),
    (response) => response.writeHead(429, { 'Retry-After': 1 }).end(),
    (response) => response.writeHead(304).end(),
  ];
  const server = createServer(({ url, headers }, response) => {
    requests.push({ url, key: headers['x-key'], tag: headers['if-none-match'], time: Date.now() });
    (replies.shift() ?? ((last) => last.end(tableAt(1.2))))(response);
  }).listen(0, '127.0.0.1');
  onTestFinished(() => void server.close());
  await once(server, 'listening');
  const address = `http://127.0.0.1:${server.address().port}/quotes`;
  const flags = ['--json', '--interval', '0.02', '--header', 'X-Key: 7'];
  const { answer, said } = start('watch', `${address}?token=secret`, ...flags);

  expect(await answer()).toSatisfy((line) => levelOf(line) === 1 && line.file === address);
  for (const message of [/302.*not followed/, /empty/, /connection failed/, /429.*again in 1 s/, /good again/])
    await said(message);
  expect(await answer()).toSatisfy((line) => levelOf(line) === 1.2 && line.update === 2);
  expect(requests.every(({ url, key }) => url === '/quotes?token=secret' && key === '7')).toBe(true);
  expect(requests[5].tag).toBe('"one"');
  expect(requests[5].time - requests[4].time).toBeGreaterThan(990);
});

test('the server gives quotes to its own page, as they change, and to no other', async () => {
  const file = path('served.csv', tableAt(1));
  const page = new URL(await start('serve', '--watch', file, '--port', '0', '--no-open').line());
  const ask = async (after, headers = {}) =>
    (await once(get(new URL(`live?after=${after}`, page), { headers }), 'response'))[0];
  const next = async (after) => {
    const state = readFeed(await text(await ask(after)));
    return state.update ? state : next(state.version);
  };
  const first = await next('');
  const waiting = next(first.version);
  path('served.csv', tableAt(1.2));
  const middle = ({ update }) => update.market.slices[0].mid[6];
  expect(middle(await waiting) / middle(first)).toBeCloseTo(1.2, 9);

  expect((await ask('', { Host: `localhost:${page.port}`, Origin: `http://localhost:${page.port}` })).statusCode).toBe(
    200,
  );
  for (const headers of [
    { Host: `other.test:${page.port}` },
    { Origin: 'http://other.test' },
    { Origin: 'null' },
    { 'Sec-Fetch-Site': 'same-site' },
  ])
    expect((await ask('', headers)).statusCode).toBe(403);
});

test('a source that can never work is refused', () => {
  const { status, stderr } = smilefit('watch', path('missing.csv'));
  expect([status, stderr]).toEqual([2, `smilefit: ${path('missing.csv')}: No such file.\n`]);
  expect(smilefit('watch', '-')).toMatchObject({
    status: 2,
    stderr: expect.stringContaining('without a usable batch'),
  });
});

import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { readFileSync } from 'node:fs';
import { expect, test } from 'vitest';
import { COMMAND, scratchFolder, smilefit } from '../../testing/command';

const path = scratchFolder();
const SMALL = [
  'train',
  'heston',
  '--shards',
  '2',
  '--test-shards',
  '1',
  '--steps',
  '2000',
  '--hidden',
  '16,16',
  '--threads',
  '2',
];
const run = (name) => [...SMALL, '--work', path(name), '--out', path(`${name}.json`)];

test('data made by two jobs and a run killed halfway give the weights of one clean run', async () => {
  expect(smilefit(...run('clean')).status).toBe(0);
  const clean = JSON.parse(readFileSync(path('clean.json'), 'utf8'));
  expect(clean).toMatchObject({ model: 'heston', domain: { z: [-30, 8] }, training: { seed: 1, smiles: 4000 } });
  // A flat smile, where training starts, is 400 bp off at the median.
  expect(clean.errors[0].median).toBeLessThan(0.002);

  for (const part of ['1/2', '2/2'])
    expect(smilefit(...run('pieces'), '--part', part).stderr).toMatch(/^heston: \w+ shards 1\/1/);
  const interrupted = spawn(process.execPath, [COMMAND, ...run('pieces')]);
  expect(String(await once(interrupted.stderr, 'data'))).toMatch(/^heston: steps 1000\/2000/);
  interrupted.kill('SIGKILL');
  await once(interrupted, 'exit');
  expect(smilefit(...run('pieces')).stderr).toMatch(/^heston: steps 2000\/2000/);
  expect(JSON.parse(readFileSync(path('pieces.json'), 'utf8'))).toEqual(clean);
});

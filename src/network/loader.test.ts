import { readFile } from 'node:fs/promises';
import { expect, test, vi } from 'vitest';
import { networkLoader } from './loader';

test('a network is read once however many ask, and again after a failure', async () => {
  const read = vi.fn((id) => readFile(`public/networks/${id}.json`, 'utf8'));
  const load = networkLoader(read.mockRejectedValueOnce(new Error('no disk')));
  await expect(load('heston')).rejects.toThrow('The Heston network could not be loaded: no disk.');
  const [first, second] = await Promise.all([load('heston'), load('heston')]);
  expect(second).toBe(first);
  await expect(load('cev')).rejects.toThrow('cev');
  expect(read).toHaveBeenCalledTimes(2);
});

import { expect, test, vi } from 'vitest';
import { compute } from './gpu';

vi.stubGlobal('GPUBufferUsage', {});

/** A device that does nothing, and reports these errors by their scope. */
function deviceWith(errors) {
  const anything = new Proxy(() => anything, { get: (_, name) => (name === 'then' ? undefined : anything) });
  const scopes = [];
  const own = { pushErrorScope: (scope) => scopes.push(scope), popErrorScope: async () => errors[scopes.pop()] };
  return new Proxy(own, { get: (_, name) => own[name] ?? anything });
}

const DISPATCH = { code: '', inputs: [], scratch: 1, results: 1, workgroups: 1 };

test('only want of memory counts as the GPU’s failure', async () => {
  const validation = { message: 'binding 3 is missing' };
  await expect(compute(deviceWith({ validation }), DISPATCH)).rejects.toMatchObject({
    name: 'Error',
    message: expect.stringContaining('binding 3'),
  });
  await expect(compute(deviceWith({ validation, 'out-of-memory': {} }), DISPATCH)).rejects.toMatchObject({
    name: 'GpuFailure',
  });
});

import { expect, test, vi } from 'vitest';
import code from '../../machine/kernels/index.ts?assembly';
import { instantiate } from './instantiate';

test('where WebAssembly has no SIMD, the error says so', () => {
  const memory = new WebAssembly.Memory({ initial: 1 });
  vi.spyOn(WebAssembly, 'validate').mockReturnValueOnce(false);
  expect(() => instantiate(code, memory)).toThrow('needs WebAssembly with SIMD');
  expect(instantiate(code, memory).move).toBeTypeOf('function');
});

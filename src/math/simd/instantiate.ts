const modules = new Map<string, WebAssembly.Module>();
const NO_SIMD =
  'smilefit needs WebAssembly with SIMD, which this browser or processor lacks. Chrome 91, Firefox 89 and Safari 16.4 have it.';

/** The size of a page of WebAssembly's memory, in bytes. The compiler keeps the first. */
export const PAGE = 2 ** 16;

/** The functions of compiled AssemblyScript, given in base 64, at work in this memory. */
export function instantiate<Kernels>(code: string, memory: WebAssembly.Memory): Kernels {
  if (!modules.has(code)) {
    const bytes = Uint8Array.from(atob(code), (c) => c.charCodeAt(0));
    if (!WebAssembly.validate(bytes)) throw new Error(NO_SIMD);
    modules.set(code, new WebAssembly.Module(bytes));
  }
  return new WebAssembly.Instance(modules.get(code)!, { env: { memory } }).exports as Kernels;
}

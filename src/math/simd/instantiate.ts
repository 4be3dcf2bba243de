const modules = new Map<string, WebAssembly.Module>();

/** The size of a page of WebAssembly's memory, in bytes. The compiler keeps the first. */
export const PAGE = 2 ** 16;

/** The functions of compiled AssemblyScript, given in base 64, at work in this memory. */
export function instantiate<Kernels>(code: string, memory: WebAssembly.Memory): Kernels {
  if (!modules.has(code))
    modules.set(code, new WebAssembly.Module(Uint8Array.from(atob(code), (c) => c.charCodeAt(0))));
  return new WebAssembly.Instance(modules.get(code)!, { env: { memory } }).exports as Kernels;
}

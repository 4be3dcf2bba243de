import { readdirSync } from 'node:fs';
import { dirname, join } from 'node:path';
import type { Plugin } from 'vite';
import { kernelsAsWgsl } from './vite.wgsl.config.ts';

const SUFFIX = '?assembly';

/** `import code from './file.ts?assembly'` compiles that AssemblyScript to WebAssembly, and gives it in base 64. */
const kernelsAsWasm = (): Plugin => ({
  name: 'assemblyscript',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return undefined;
    const entry = id.slice(0, -SUFFIX.length);
    for (const name of readdirSync(dirname(entry))) this.addWatchFile(join(dirname(entry), name));
    const { main } = await import('assemblyscript/asc');
    const flags = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--importMemory', '--outFile', 'out.wasm'];
    let code = '';
    const { error, stderr } = await main([entry, ...flags], {
      writeFile: (_, contents) => void (code = Buffer.from(contents).toString('base64')),
    });
    return error ? this.error(stderr.toString()) : `export default '${code}';`;
  },
});

export const assemblyScript = (): Plugin[] => [kernelsAsWasm(), kernelsAsWgsl()];

import { createHash, randomUUID } from 'node:crypto';
import { existsSync, mkdirSync, readdirSync, readFileSync, renameSync, writeFileSync } from 'node:fs';
import { join, resolve } from 'node:path';
import type { Plugin } from 'vite';
import { kernelsAsWgsl } from './vite.wgsl.config.ts';

const SUFFIX = '?assembly';
const FLAGS = ['-O3', '--enable', 'simd', '--runtime', 'stub', '--importMemory', '--outFile', 'out.wasm'];
/** The compiler takes seconds, and every build, worker and test run would call it. */
const CACHE = 'node_modules/.cache/kernels';

/** All AssemblyScript lies in folders of these names. */
const kernelFiles = (): string[] =>
  readdirSync('src', { recursive: true, encoding: 'utf8' })
    .filter((name) => /(kernels|simd)[\\/][^\\/]+\.ts$/.test(name))
    .map((name) => join('src', name));

async function compile(entry: string): Promise<string> {
  const { main } = await import('assemblyscript/asc');
  let code = '';
  const { error, stderr } = await main([entry, ...FLAGS], {
    writeFile: (_, contents) => void (code = Buffer.from(contents).toString('base64')),
  });
  if (error) throw new Error(stderr.toString());
  return code;
}

/** `import code from './file.ts?assembly'` compiles that AssemblyScript to WebAssembly, and gives it in base 64. */
const kernelsAsWasm = (): Plugin => ({
  name: 'assemblyscript',
  enforce: 'pre',
  async load(id) {
    if (!id.endsWith(SUFFIX)) return undefined;
    const sources = kernelFiles();
    for (const source of sources) this.addWatchFile(resolve(source));
    const hash = createHash('sha256').update(id + FLAGS.join());
    for (const file of [...sources, 'node_modules/assemblyscript/package.json']) hash.update(readFileSync(file));
    const cached = join(CACHE, hash.digest('hex'));
    if (!existsSync(cached)) {
      mkdirSync(CACHE, { recursive: true });
      // Two builds may run at once, and neither may read half a file.
      const partial = `${cached}.${randomUUID()}`;
      writeFileSync(partial, await compile(id.slice(0, -SUFFIX.length)));
      renameSync(partial, cached);
    }
    return `export default '${readFileSync(cached, 'utf8')}';`;
  },
});

export const assemblyScript = (): Plugin[] => [kernelsAsWasm(), kernelsAsWgsl()];

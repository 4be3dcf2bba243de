import { readFileSync } from 'node:fs';
import { parseNetworkFile } from '../network/file';
import { Perceptron } from '../network/perceptron';
import { useWasm } from '../node/wasm';

await useWasm();

export function shipped({ id }: { id: string }): Perceptron {
  return new Perceptron(parseNetworkFile(readFileSync(`public/methods/networks/${id}.json`, 'utf8')));
}

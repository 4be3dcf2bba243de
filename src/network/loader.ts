import { InputError } from '../errors';
import { modelById, switchJumps } from '../models/registry';
import { type NetworkFile, parseNetworkFile } from './file';
import { Network } from './network';
import { VixNetwork, vixNetworkId } from './vix-network';

export type LoadNetwork = (modelId: string) => Promise<Network>;

type Read = (id: string) => Promise<string>;

/** Loads each network once, from a platform's ways to read a file and start a back end. A failure is tried again. */
export function weightsLoader<Loaded>(
  make: (file: NetworkFile, id: string) => Loaded | Promise<Loaded>,
  read: Read,
  startBackend: () => Promise<unknown>,
  labelOf = (id: string): string => id,
): (id: string) => Promise<Loaded> {
  const load = async (id: string): Promise<Loaded> => {
    const label = labelOf(id);
    const reading = read(id)
      .then(parseNetworkFile)
      .catch(({ message }: Error) => {
        throw new InputError('bad-weights', `The ${label} network could not be loaded: ${message.replace(/\.$/, '')}.`);
      });
    const [file] = await Promise.all([reading, startBackend()]);
    return make(file, id);
  };
  const loaded = new Map<string, Promise<Loaded>>();
  return (id) => {
    if (!loaded.has(id))
      loaded
        .set(id, load(id))
        .get(id)!
        .catch(() => loaded.delete(id));
    return loaded.get(id)!;
  };
}

export function networkLoader(read: Read): LoadNetwork {
  // A model with jumps takes the weights of the one without.
  const readWeights: Read = (id) => read(switchJumps(id, false));
  const loadVix = weightsLoader(
    (file, id) => new VixNetwork(file, modelById(id).learnedVix!),
    (id) => read(vixNetworkId(id)),
    async () => {},
    (id) => `${modelById(id).label} VIX`,
  );
  const make = async (file: NetworkFile, id: string): Promise<Network> =>
    new Network(file, modelById(id), modelById(id).learnedVix && (await loadVix(switchJumps(id, false))));
  return weightsLoader(
    make,
    readWeights,
    async () => {},
    (id) => modelById(id).label,
  );
}

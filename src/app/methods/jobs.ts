/** What the Methods page and recognition ask of a worker. It is fetched with the first of them. */
import type { Surface } from '../../market/surface';
import { type Barriers, type Hits, simulateHits } from '../../methods/barrier/hits';
import { BARRIER_NETWORK, networkHits } from '../../methods/barrier/network';
import { recovery } from '../../methods/experiments/recovery';
import { classifierDesign, recognise, type Share } from '../../methods/papers/classifier';
import { fitQuotes, type PaperFit } from '../../methods/papers/fit-quotes';
import { PAPER_METHODS } from '../../methods/papers/methods';
import type { Report } from '../../methods/report';
import type { LoadNetwork } from '../../network/loader';
import type { Perceptron } from '../../network/perceptron';
import type { Design } from '../../training/design';
import { perceptronLoader } from '../engine/perceptrons';

export class MethodJobs {
  readonly #loadNetwork: LoadNetwork;
  readonly #loadPerceptron: (id: string) => Promise<Perceptron>;

  constructor(siteUrl: string, loadNetwork: LoadNetwork) {
    this.#loadNetwork = loadNetwork;
    this.#loadPerceptron = perceptronLoader(siteUrl);
  }

  async paperFit(id: string, surface: Surface): Promise<PaperFit> {
    const method = PAPER_METHODS.find((candidate) => candidate.id === id)!;
    return fitQuotes(method, await this.#loadPerceptron(id), surface);
  }

  recovery(surfaces: number, seed: number, onProgress: (done: number) => void): Promise<Report> {
    const lab = {
      network: ({ id }: Design) => this.#loadPerceptron(id),
      loadNetwork: this.#loadNetwork,
      onProgress: (_stage: string, done: number, total: number) => onProgress(done / total),
    };
    return recovery(lab, surfaces, seed);
  }

  /** By the network, unless a barrier lies outside its domain or the user asks for a simulation. */
  async barrierHits(barriers: Barriers, simulate: boolean): Promise<Hits> {
    const learned = !simulate && networkHits(await this.#loadPerceptron(BARRIER_NETWORK), barriers);
    return learned && !learned.probabilities.includes(NaN) ? learned : simulateHits(barriers);
  }

  async recognise(surface: Surface): Promise<Share[]> {
    return recognise(await this.#loadPerceptron(classifierDesign.id), surface);
  }
}

/** What a live session asks of its workers. Each remembers where it was, and a new worker simply starts afresh. */
import type { CalibrationOptions, Fit } from '../../calibration/types';
import { InputError } from '../../errors';
import type { Copy } from '../../live/copies';
import { type FitFollower, fitFollower, type MarksFollower, marksFollower } from '../../live/follow';
import { poll, type PolledSource } from '../../live/poll';
import { type Delivery, isFault, type Update } from '../../live/update';
import type { Market, Surface } from '../../market/surface';
import type { MarkOptions } from '../../marks/mark';
import type { Marks } from '../../marks/marks';
import type { LoadNetwork } from '../../network/loader';
import { UnclearError } from '../../quotes/errors';
import { checkSize } from '../../quotes/limits';
import type { QuoteOptions } from '../../quotes/options';
import { SAMPLES } from '../samples/samples';
import { DEMO_NAME } from './demo';
import { Ticker } from './ticker';

/** An error would lose its class between threads, so a fault travels as text. */
export type News = { readonly update?: Update; readonly fault?: string };

export interface FollowOptions {
  readonly fit: CalibrationOptions;
  readonly marks: MarkOptions;
  /** The quotes that the model is fitted to, where limits or a clock make them other than the market's. */
  readonly fitted?: Surface;
}

const FILE_INTERVAL_MS = 50;

const TO_SETTLE = 'Open the file once with Open quotes to settle that, and then follow it again.';

function fileSource(handle: FileSystemFileHandle): PolledSource {
  let last: Copy | undefined;
  async function look(): Promise<Copy> {
    const file = await handle.getFile();
    if (last?.receivedAt === file.lastModified && last.bytes.length === file.size) return last;
    checkSize(file.size);
    return (last = { name: file.name, bytes: new Uint8Array(await file.arrayBuffer()), receivedAt: file.lastModified });
  }
  const unreadable = (error: Error): never => {
    throw error instanceof InputError ? error : new InputError('unreadable-file', 'The file cannot be read just now.');
  };
  return { intervalMs: FILE_INTERVAL_MS, look: () => look().catch(unreadable) };
}

export class LiveJobs {
  readonly #markNext: MarksFollower;
  readonly #fitNext: FitFollower;
  #ticker?: Ticker;
  #file?: AsyncGenerator<Delivery>;

  constructor(private readonly loadNetwork: LoadNetwork) {
    this.#markNext = marksFollower(loadNetwork);
    this.#fitNext = fitFollower(loadNetwork);
  }

  async follow(
    model: string,
    market: Market,
    options: FollowOptions,
  ): Promise<{ marks: Marks; fit: Omit<Fit, 'slices'> }> {
    const marked = await this.#markNext(market, options.marks);
    const fit = await this.#fitNext(model, options.fitted ?? market, options.fit, marked);
    return { marks: marked.marks, fit: Object.assign({ ...fit }, { slices: undefined }) };
  }

  async nextTick(): Promise<News> {
    this.#ticker ??= await Ticker.start(await this.loadNetwork(SAMPLES.calm.model));
    return { update: { ...(await this.#ticker.next()), name: DEMO_NAME } };
  }

  /** Waits until the file has changed. */
  async nextFromFile(handle: FileSystemFileHandle, options: QuoteOptions): Promise<News> {
    this.#file ??= poll(fileSource(handle), options);
    const delivery: Delivery = (await this.#file.next()).value;
    if (!isFault(delivery)) return { update: delivery };
    const { fault } = delivery;
    return { fault: fault instanceof UnclearError ? `${fault.message} ${TO_SETTLE}` : fault.message };
  }
}

/** Everything that the page asks of the core. Each job takes all that it needs as arguments. */
import { releaseProxy, type Remote } from 'comlink';
import { least } from 'd3-array';
import { impliedDensity } from '../../surface/density';
import type { EuropeanOption } from '../../analytics/greeks';
import { localVols } from '../../analytics/local-vol';
import { type TenorFigures, tenorFigures } from '../../analytics/tenors';
import { type Band, bootstrap, type BootstrapOptions, smileBands } from '../../calibration/bands/bootstrap';
import { calibrate } from '../../calibration/calibrate';
import type { CalibrationOptions, Fit, Progress } from '../../calibration/types';
import { swapCurve } from '../../calibration/quotes/variance-swap';
import type { PiecewiseCurve } from '../../curves/curve';
import { tensorHost } from '../../math/tensor-host';
import type { ExactSmile } from '../../models/model';
import { surfaceArbitrage, type Violation } from '../../surface/arbitrage';
import { inCalendarTime, type Strip, type VolSurface } from '../../surface/vol-surface';
import { modelById } from '../../models/registry';
import { errorAt, type RegionError } from '../../network/file';
import { type LoadNetwork, networkLoader } from '../../network/loader';
import { type PricedStrip, priceExactly, priceStrips } from '../../pricing/price';
import { parameterRisk, type Sensitivity } from '../../pricing/sensitivities';
import { modelSurface, networkSurface } from '../../pricing/surfaces';
import type { Market, Surface } from '../../market/surface';
import type { HedgingJobs } from '../hedging/jobs';
import type { LiveJobs } from '../live/jobs';
import type { MethodJobs } from '../methods/jobs';
import { generateMarket, type SampleGrid } from '../samples/generate';
import type { Sample } from '../samples/samples';
import type { Setting } from '../../models/setting';
import type { Snapshot } from '../../timeline/snapshot';
import { InputError } from '../../errors';
import type { AnyBookRequest, BookInputs } from '../book/jobs';
import { fetchSiteFile } from './site-files';
import type { GridFormat } from '../../export/files';
import { type Clock, clockTime, type RunningClock, timeOn } from '../../market/clock';
import { mark, type MarkOptions, SHAPE_MODEL } from '../../marks/mark';
import type { Marks } from '../../marks/marks';
import { marksSurface } from '../../marks/surface';
import type { QuotedRange } from '../../surface/quoted';
import { whatIfSurface } from '../../surface/what-if';
import type { Pricing } from '../../book/pricing';
import type { Source } from './source';
import { networkVixSmiles, type VixSmile, type VixStrip } from '../../vix/model';
import type { Estimate } from '../../paths/simulate';
import type { ProductTerms } from '../../products/registry';
import { sideBySide } from '../../calibration/side-by-side';
import type { FitTask } from '../workspace/fits';
import type { GridOptions } from '../../export/grids';

/** Each holds the fit and 90% of the bootstrap's refits. */
export interface Bands {
  readonly parameters: Readonly<Record<string, Band<number>>>;
  readonly smiles: readonly Band<Float64Array>[];
}

/** Answers whether the fit should go on. */
export type FitListener = (progress: Progress) => boolean;

/** A report waits for the page's answer, so a quick fit makes none. */
const REPORT_EVERY_MS = 100;

/** In years, as far as the networks are trained. */
const LONGEST_ARBITRAGE_CHECK = 10;

const CANCELLED = new DOMException('Cancelled.', 'AbortError');

export class Jobs {
  readonly #loadNetwork: LoadNetwork;
  readonly #siteUrl: string;
  #methods?: MethodJobs;
  #live?: LiveJobs;
  readonly #bookJobs = new Map<string, AbortController>();

  constructor(siteUrl: string) {
    this.#loadNetwork = networkLoader((id) => fetchSiteFile(`networks/${id}.json`, siteUrl));
    this.#siteUrl = siteUrl;
  }

  /** Outside a network's domain it is NaN if `networkOnly`, for a job too large for the exact pricer. */
  async #surfaceOf(source: Source, networkOnly = false): Promise<VolSurface> {
    if ('model' in source) {
      const network = await this.#loadNetwork(source.model);
      return (networkOnly ? networkSurface : modelSurface)(network, source.params, source.curve);
    }
    const { marks, whatIf } = source;
    if (!whatIf) return marksSurface(marks);
    const [from, to] = await Promise.all(
      [whatIf.from, whatIf.to].map((setting) => this.#surfaceOf(setting, networkOnly)),
    );
    return whatIfSurface(marksSurface(marks), from, to);
  }

  async mark(market: Market, options: MarkOptions): Promise<Marks> {
    return mark(await this.#loadNetwork(SHAPE_MODEL), market, options);
  }

  async vols(source: Source, strips: readonly Strip[]): Promise<Float64Array[]> {
    return (await this.#surfaceOf(source)).price(strips);
  }

  /** `clock` is the one that the source's vols are on. */
  async gridFiles(
    source: Source,
    name: string,
    market: Market,
    clock: Clock,
    format: GridFormat,
    options: GridOptions,
  ): Promise<Record<string, Blob>> {
    const [{ volGrids }, { gridFiles }] = await Promise.all([
      import('../../export/grids'),
      import('../../export/files'),
    ]);
    const price = inCalendarTime((await this.#surfaceOf(source, true)).price, clockTime(market, clock));
    return gridFiles(await volGrids(market, price, name, options), format);
  }

  async price({ model, params, curve }: Setting, strips: readonly Strip[]): Promise<PricedStrip[]> {
    return priceStrips(await this.#loadNetwork(model), params, curve, strips);
  }

  /** `alsoFrom` is a start to try besides the usual ones. */
  async fit(
    model: string,
    surface: Surface,
    options: CalibrationOptions,
    listener?: FitListener,
    alsoFrom?: Setting,
  ): Promise<Omit<Fit, 'slices'>> {
    const remote = listener as Remote<FitListener> | undefined;
    try {
      const network = await this.#loadNetwork(model);
      const controller = new AbortController();
      let reported = performance.now();
      const onProgress = async (progress: Progress): Promise<void> => {
        if (!remote || performance.now() - reported < REPORT_EVERY_MS) return;
        if (!(await remote(progress))) controller.abort(CANCELLED);
        reported = performance.now();
      };
      const fitFrom = (start = options.start): Promise<Fit> =>
        calibrate(network, surface, { ...options, start, signal: controller.signal, onProgress });
      const fits = [await fitFrom()];
      if (alsoFrom) fits.push(await fitFrom({ params: alsoFrom.params, curve: alsoFrom.curve }));
      const fit = least(fits, ({ misfit, vix }) => vix?.jointError ?? misfit.error) ?? fits[0];
      // The page prices the quotes itself, excluded ones too.
      return Object.assign(fit, { slices: undefined });
    } finally {
      remote?.[releaseProxy]();
    }
  }

  async exact(
    { model, params, curve }: Setting,
    strips: readonly Strip[],
    paths?: number,
    onProgress?: (done: number) => void,
  ): Promise<ExactSmile[]> {
    return priceExactly(modelById(model), params, curve, strips, { paths, onProgress: (done) => onProgress?.(done) });
  }

  async density(source: Source, { T, logMoneyness }: Strip): Promise<Float64Array> {
    const [smile] = await (await this.#surfaceOf(source)).smiles([T]);
    return logMoneyness.map((k) => impliedDensity(smile, k));
  }

  async localVols(source: Source, strips: readonly Strip[]): Promise<Float64Array[]> {
    return localVols((await this.#surfaceOf(source)).smiles, strips);
  }

  async parameterRisk(
    setting: Setting,
    option: Pick<EuropeanOption, 'T' | 'strike' | 'forward'>,
  ): Promise<Sensitivity[]> {
    return parameterRisk(await this.#loadNetwork(setting.model), setting, option);
  }

  /** `quoted` says where the source rests on quotes. */
  async tenors(
    source: Source,
    clock: RunningClock | undefined,
    quoted: readonly QuotedRange[],
  ): Promise<TenorFigures[]> {
    return tenorFigures({ ...(await this.#surfaceOf(source)), quoted }, timeOn(clock));
  }

  async vixSmiles(setting: Setting, strips: readonly VixStrip[], clock: RunningClock | undefined): Promise<VixSmile[]> {
    return networkVixSmiles(await this.#loadNetwork(setting.model), setting, strips, timeOn(clock));
  }

  async shippedError({ model, params }: Setting): Promise<RegionError | undefined> {
    return errorAt((await this.#loadNetwork(model)).file, params);
  }

  /** Up to the last of these quotes' expiries. */
  async surfaceArbitrage(source: Source, { slices }: Surface): Promise<Violation[]> {
    return surfaceArbitrage(await this.#surfaceOf(source), Math.min(slices.at(-1)?.T ?? 0, LONGEST_ARBITRAGE_CHECK));
  }

  async bands(
    surface: Surface,
    fit: Setting,
    strips: readonly Strip[],
    options: Omit<BootstrapOptions, 'onProgress'>,
    onProgress?: (done: number) => void,
  ): Promise<Bands> {
    const network = await this.#loadNetwork(fit.model);
    const refits = await bootstrap(network, surface, fit, { ...options, onProgress: (done) => onProgress?.(done) });
    return { parameters: refits.bands, smiles: await smileBands(network, refits.draws, strips) };
  }

  /** Many fits, which on a GPU share its passes. One that cannot be made gives the reason. */
  async fitEach(tasks: readonly FitTask[]): Promise<(Omit<Fit, 'slices'> | string)[]> {
    return sideBySide(tasks, ({ record, surface, options, alsoFrom }) =>
      this.fit(record.method.model, surface, options, undefined, alsoFrom).catch((error) => {
        if (error instanceof InputError) return error.message;
        throw error;
      }),
    );
  }

  /** `id` is what `stopBook` knows the job by. */
  async book(id: string, request: AnyBookRequest, report?: (progress: unknown) => void): Promise<unknown> {
    const controller = new AbortController();
    this.#bookJobs.set(id, controller);
    try {
      const [{ runBookJob }, pricing] = await Promise.all([import('../book/jobs'), this.#pricingOf(request.inputs)]);
      return await runBookJob(request, {
        pricing,
        signal: controller.signal,
        report: (progress) => report?.(progress),
      });
    } finally {
      this.#bookJobs.delete(id);
      (report as Remote<typeof report & object> | undefined)?.[releaseProxy]();
    }
  }

  /** A product under local-stochastic vol on the model's own smiles, for timing. */
  async levered(setting: Setting, product: ProductTerms, paths: number): Promise<Estimate> {
    const [{ valueAtVols }, surface] = await Promise.all([
      import('../../products/value'),
      this.#surfaceOf(setting, true),
    ]);
    return valueAtVols(setting, surface.price, product, { paths });
  }

  stopBook(id: string): void {
    this.#bookJobs.get(id)?.abort(CANCELLED);
  }

  async #pricingOf({ marks, vix, ...inputs }: BookInputs): Promise<Pricing> {
    const [surface, network] = await Promise.all([
      this.#surfaceOf(marks, true),
      this.#loadNetwork(inputs.setting.model),
    ]);
    return { ...inputs, surface, network, vix: vix && { market: vix.market, surface: marksSurface(vix.marks) } };
  }

  async hedging(name: keyof HedgingJobs, ...args: unknown[]): Promise<unknown> {
    const { HedgingJobs } = await import('../hedging/jobs');
    const jobs = new HedgingJobs(this.#loadNetwork);
    return Reflect.apply(jobs[name], jobs, args);
  }

  async methods(name: keyof MethodJobs, ...args: unknown[]): Promise<unknown> {
    const [{ MethodJobs }] = await Promise.all([import('../methods/jobs'), tensorHost().start()]);
    this.#methods ??= new MethodJobs(this.#siteUrl, this.#loadNetwork);
    return Reflect.apply(this.#methods[name], this.#methods, args);
  }

  async live(name: keyof LiveJobs, ...args: unknown[]): Promise<unknown> {
    const { LiveJobs } = await import('../live/jobs');
    this.#live ??= new LiveJobs(this.#loadNetwork);
    return Reflect.apply(this.#live[name], this.#live, args);
  }

  async varianceSwaps(source: Source, expiries: readonly number[]): Promise<PiecewiseCurve> {
    return swapCurve(await (await this.#surfaceOf(source)).smiles(expiries));
  }

  /** The network for the fit that follows is fetched meanwhile. */
  async sample(sample: Sample, nextModel: string, grid?: SampleGrid): Promise<Snapshot> {
    void this.#loadNetwork(nextModel);
    return generateMarket(await this.#loadNetwork(sample.model), sample, grid);
  }
}

export type JobName = keyof Jobs;
export type JobResult<Name extends JobName> = Awaited<ReturnType<Jobs[Name]>>;

/** The generated index with its VIX, as markets and as tables. */
import { generateMarket } from '../app/samples/generate';
import { type Sample, SAMPLES } from '../app/samples/samples';
import type { Market } from '../market/surface';
import { loadNetwork } from '../node/load';

export async function jointMarket(sample: Sample): Promise<{ INDEX: Market; VIX: Market }> {
  const grid = { days: [7, 14, 28, 42, 63, 91, 126, 182, 273], strikes: 17 };
  const { market, vix } = await generateMarket(await loadNetwork(sample.model), sample, grid);
  return { INDEX: { ...market, underlying: 'SPX' }, VIX: vix!.market };
}

export const { INDEX, VIX } = await jointMarket(SAMPLES.joint);

export function tableOf(...markets: readonly Market[]): string {
  const rows = markets.flatMap(({ underlying, quoteTime, slices }) =>
    slices.flatMap(({ expiry, forward, strikes, bid, ask }) =>
      Array.from(strikes, (strike, i) => [
        underlying,
        quoteTime,
        expiry!.slice(0, 10),
        strike,
        forward,
        bid[i],
        ask[i],
      ]),
    ),
  );
  return ['underlying,quote_time,expiry,strike,forward,bid_iv,ask_iv', ...rows].join('\n');
}

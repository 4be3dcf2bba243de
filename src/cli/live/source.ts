/** The live source that a command names, and the flags that go with it. */
import { type Command, InvalidArgumentError } from 'commander';
import type { InputError } from '../../errors';
import { DEFAULT_MAX_AGE, type Delivery, type Fault } from '../../live/update';
import { checkOptions } from '../../quotes/options';
import { decimal } from '../arguments';
import { fileError, type QuoteFlags, quoteOptionsOf } from '../quotes/quote-options';

export type SourceFlags = QuoteFlags & {
  readonly interval?: number;
  readonly header?: Headers;
  readonly maxAge: number;
};

export interface Source {
  readonly name: string;
  readonly deliveries: AsyncIterable<Delivery>;
}

function collectHeader(text: string, earlier = new Headers()): Headers {
  const [, name, value] = /^([\w-]+):([ -~]*)$/.exec(text) ?? [];
  if (!name) throw new InvalidArgumentError('Write it as "NAME: VALUE".');
  earlier.append(name, value);
  return earlier;
}

export const addSourceOptions = (command: Command): Command =>
  command
    .option(
      '--interval <seconds>',
      'how often to look at the source (default: 2 for an address)',
      decimal(0.01, 86_400),
    )
    .option('--header <name: value>', 'a header to send to the address, such as a key (repeatable)', collectHeader)
    .option('--max-age <seconds>', 'drop a quote this much older than the newest', decimal(0), DEFAULT_MAX_AGE);

/** A source that can never work is refused. `maxLagMs` is how long a batch on standard input may wait for its turn. */
export async function openSource(source: string, flags: SourceFlags, maxLagMs: number): Promise<Source> {
  const options = { ...quoteOptionsOf(flags), maxAge: flags.maxAge };
  checkOptions(options);
  const [{ batches, STANDARD_INPUT }, { addressName, addressSource, isAddress }, { diskSource }, { poll }] =
    await Promise.all([import('./batches'), import('./address'), import('./disk'), import('../../live/poll')]);
  if (source === '-') return { name: STANDARD_INPUT, deliveries: batches(options, maxLagMs) };
  const name = isAddress(source) ? addressName(source) : source;
  const intervalMs = flags.interval && 1000 * flags.interval;
  try {
    const polled = isAddress(source)
      ? addressSource(source, flags.header, intervalMs)
      : await diskSource(source, intervalMs);
    return { name, deliveries: poll(polled, options) };
  } catch (error) {
    throw fileError(name, error);
  }
}

/** A fault in sentences, after the source's name. */
export function describeFault({ name }: Source, { fault, retryMs }: Fault): string {
  const { message } = fileError(name, fault) as InputError;
  return retryMs ? `${message} Trying again in ${+(retryMs / 1000).toPrecision(2)} s.` : message;
}

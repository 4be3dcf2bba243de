/** An address that is polled, as a live source. Nothing but that address is ever fetched. */
import { InputError } from '../../errors';
import type { Copy } from '../../live/copies';
import { type PolledSource, RateLimitError } from '../../live/poll';
import { checkSize } from '../../quotes/limits';
import { collectBytes } from '../read-text';

const INTERVAL_MS = 2000;
const TIMEOUT_MS = 30_000;
const LONGEST_WAIT_MS = 86_400_000;

export const isAddress = (source: string): boolean => /^https?:\/\//i.test(source);

/** `Retry-After` is in seconds, or is a date. */
function waitAskedFor({ headers }: Response): number {
  const asked = headers.get('retry-after') ?? '';
  return Math.min(1000 * Number(asked) || Date.parse(asked) - Date.now() || 0, LONGEST_WAIT_MS);
}

function refusal(response: Response): InputError {
  const { status } = response;
  const answered = `The server answered ${status}`;
  if (status === 429) return new RateLimitError(`${answered}: it is being asked too often.`, waitAskedFor(response));
  if (status === 503) return new RateLimitError(`${answered}: it is not available.`, waitAskedFor(response));
  const isRedirect = status >= 300 && status < 400;
  return new InputError(
    'failed-reply',
    `${answered}${isRedirect ? ': it points to another address, which is not followed' : ''}.`,
  );
}

function unreachable(error: Error): never {
  if (error instanceof InputError) throw error;
  const { code, message } = (error.cause ?? error) as NodeJS.ErrnoException;
  throw new InputError('no-reply', `The connection failed (${message || code}).`);
}

function parseAddress(address: string): URL {
  if (!URL.canParse(address)) throw new InputError('bad-option', 'This is not a valid address.');
  const url = new URL(address);
  if (url.username || url.password)
    throw new InputError('bad-option', 'Give a password with --header, and not in the address.');
  return url;
}

/** It leaves out the query, which often holds a key. */
export const addressName = (address: string): string => address.replace(/\/\/[^/]*@/, '//').replace(/[?#].*/, '');

export function addressSource(address: string, headers: Headers | undefined, intervalMs = INTERVAL_MS): PolledSource {
  const url = parseAddress(address);
  let last: { copy: Copy; tag: string | null } | undefined;

  async function fetchCopy(): Promise<Copy> {
    const sent = new Headers(headers);
    if (last?.tag) sent.set('if-none-match', last.tag);
    const response = await fetch(url, { headers: sent, redirect: 'manual', signal: AbortSignal.timeout(TIMEOUT_MS) });
    if (last && response.status === 304) return last.copy;
    if (!response.ok) {
      await response.body?.cancel();
      throw refusal(response);
    }
    const bytes = await collectBytes(response.body ?? [], checkSize);
    if (bytes.length === 0) throw new InputError('failed-reply', 'The reply is empty.');
    const copy =
      last && bytes.equals(last.copy.bytes) ? last.copy : { name: addressName(address), bytes, receivedAt: Date.now() };
    last = { copy, tag: response.headers.get('etag') };
    return copy;
  }
  return { intervalMs, isRemote: true, look: () => fetchCopy().catch(unreachable) };
}

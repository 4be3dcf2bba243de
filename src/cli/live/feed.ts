/** Gives a live source's newest quotes to the app's own page, and to no other. */
import { randomUUID } from 'node:crypto';
import type { IncomingMessage, ServerResponse } from 'node:http';
import { isFault } from '../../live/update';
import { type FeedState, writeFeed } from '../../live/wire';
import { Remarks } from './remarks';
import { describeFault, type Source } from './source';

/**
 * Another site's page may send requests to this machine, and may even have its own name resolve to it. The browser then
 * says so in these headers, which no page can change.
 */
function isFromOwnPage({ headers, socket }: IncomingMessage): boolean {
  const { host, origin = `http://${host}`, 'sec-fetch-site': site = 'same-origin' } = headers;
  const ownHosts = ['127.0.0.1', 'localhost'].map((name) => new URL(`http://${name}:${socket.localPort}`).host);
  return ownHosts.includes(host!) && origin === `http://${host}` && (site === 'same-origin' || site === 'none');
}

export class Feed {
  #state: FeedState;
  #text?: string;
  readonly #waiting = new Set<ServerResponse>();

  constructor(private readonly source: Source) {
    this.#state = { version: randomUUID(), source: source.name };
  }

  /** Follows the source until it ends. */
  async run(): Promise<void> {
    const { source } = this;
    const remarks = new Remarks(source.name);
    for await (const delivery of source.deliveries) {
      if (isFault(delivery)) {
        const fault = describeFault(source, delivery);
        remarks.failed(fault, this.#state.update);
        this.#publish({ fault });
      } else {
        remarks.recovered();
        remarks.say(delivery.notes);
        this.#publish({ update: delivery, fault: undefined });
      }
    }
    this.#publish({ fault: `${source.name}: The input has ended.` });
  }

  /** A page asks again when it is ready for more, so it always gets the newest and nothing queues up. */
  answer(request: IncomingMessage, response: ServerResponse): void {
    if (!isFromOwnPage(request)) response.writeHead(403).end('The quotes are for the app’s own page only.');
    else if (!request.url!.endsWith(`?after=${this.#state.version}`)) this.#send(response);
    else this.#waiting.add(response.on('close', () => this.#waiting.delete(response)));
  }

  #publish(changes: Partial<FeedState>): void {
    this.#state = { ...this.#state, ...changes, version: randomUUID() };
    this.#text = undefined;
    for (const response of this.#waiting) this.#send(response);
    this.#waiting.clear();
  }

  #send(response: ServerResponse): void {
    response.writeHead(200, {
      'Content-Type': 'application/json',
      'Cache-Control': 'no-store',
      'Cross-Origin-Resource-Policy': 'same-origin',
      'X-Content-Type-Options': 'nosniff',
    });
    response.end((this.#text ??= writeFeed(this.#state)));
  }
}

import { once } from 'node:events';
import { existsSync } from 'node:fs';
import { createServer } from 'node:http';
import type { AddressInfo } from 'node:net';
import type { Command } from 'commander';
import { InputError } from '../errors';
import { FEED_PATH } from '../live/wire';
import { packageFile } from '../node/package-file';
import { wholeNumber } from './arguments';
import { Feed } from './live/feed';
import { addSourceOptions, openSource, type SourceFlags } from './live/source';
import { addQuoteOptions } from './quotes/quote-options';

const LOOPBACK = '127.0.0.1';
/** A browser keeps saved work by port, so the default is fixed and never falls back to another. */
const DEFAULT_PORT = 7645;

type ServeFlags = SourceFlags & { readonly port: number; readonly open: boolean; readonly watch?: string };

async function serve(flags: ServeFlags): Promise<void> {
  const { port, open, watch } = flags;
  const folder = packageFile('dist/app');
  if (!existsSync(folder)) throw new InputError('not-built', 'the app has not been built: run `npm run build`');
  const feed = watch === undefined ? undefined : new Feed(await openSource(watch, flags, 0));
  const { default: sirv } = await import('sirv');
  const sendFile = sirv(folder, { etag: true });
  const server = createServer((request, response) => {
    if (feed && request.url!.split('?')[0] === `/${FEED_PATH}`) return feed.answer(request, response);
    // The app needs no part of a file, and sirv throws on a range that runs backwards.
    delete request.headers.range;
    // A file may have gone since the start, as after a new build.
    response.on('pipe', (file) => file.on('error', () => response.destroy()));
    sendFile(request, response);
  }).listen(port, LOOPBACK);
  await once(server, 'listening').catch((error: Error) => {
    throw new InputError('bad-port', `cannot serve on port ${port} (${error.message}): choose another with --port`);
  });
  const url = `http://${LOOPBACK}:${(server.address() as AddressInfo).port}/${feed ? `?${FEED_PATH}` : ''}`;
  console.log(url);
  console.error('Serving to this machine only. Press Ctrl+C to stop.');
  if (open) await (await import('open')).default(url).catch(() => console.error('Open that address in a browser.'));
  await feed?.run();
}

export function addServeCommand(program: Command): void {
  const command = program
    .command('serve')
    .description('open the app, served to this machine only')
    .option('--port <n>', 'the port, or 0 for any free one', wholeNumber(0, 65535), DEFAULT_PORT)
    .option('--no-open', 'do not open a browser')
    .option('--watch <source>', 'feed the app from a live source, as for `watch`; the flags below go with it');
  addQuoteOptions(addSourceOptions(command))
    .addHelpText('after', '\nExamples:\n  smilefit serve --port 8080\n  smilefit serve --watch quotes.csv')
    .action(serve);
}

/**
 * Times live updates on generated quotes.
 *
 *   node bench/live.mjs [--only command,page,soak] [--sizes 100,5000,50000] [--minutes 60]
 *
 * command  the round trip of a batch through `smilefit watch -`
 * page     the app, fed ten times a second by `smilefit serve --watch -`
 * soak     memory and frames of the demo and of the command, over --minutes each; it runs only when named
 */
import { loadavg } from 'node:os';
import { parseArgs } from 'node:util';
import { roundTrips, soakCommand } from './live/command.mjs';
import { fedPage, soakPage } from './live/page.mjs';

const { values: options } = parseArgs({
  options: {
    only: { type: 'string', default: 'command,page' },
    sizes: { type: 'string', default: '100,5000,50000' },
    minutes: { type: 'string', default: '60' },
  },
});

function print(title, rows) {
  console.log(`${title} (load average ${loadavg()[0].toFixed(1)})`);
  console.table(
    JSON.parse(JSON.stringify(rows, (_, value) => (typeof value === 'number' ? +value.toFixed(1) : value))),
  );
}

async function bySize(measure) {
  const rows = {};
  for (const size of options.sizes.split(',')) rows[size] = await measure(Number(size));
  return rows;
}

const parts = options.only.split(',');
if (parts.includes('command')) print('Command line, median ms by quotes', await bySize(roundTrips));
if (parts.includes('page')) print('Page, by quotes', await bySize(fedPage));
if (parts.includes('soak')) {
  print('Soak of the demo', await soakPage(Number(options.minutes)));
  print('Soak of the command, with 5,000 quotes', await soakCommand(Number(options.minutes)));
}

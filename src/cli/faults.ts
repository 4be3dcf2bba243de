/** How a command reports what went wrong. */
import { fstatSync, writeFileSync } from 'node:fs';
import { InputError } from '../errors';

/** Reports bad input or a refusal by the system, and makes the exit code 2. Any other error is a bug, and is thrown. */
export function reportFault(error: unknown): void {
  if (!(error instanceof InputError || (error instanceof Error && 'syscall' in error))) throw error;
  console.error(`smilefit: ${error.message}`);
  process.exitCode = 2;
}

/** The same for one of a file's cases. A line for it keeps the output in step with the cases. */
export function reportCaseFault(error: InputError): void {
  console.log(JSON.stringify({ error: error.message }));
  reportFault(error);
}

/** Ends the command when its results cannot be written, which `console.log` alone would pass over. */
export function watchOutput(): void {
  const { stdout } = process;
  stdout.on('error', ({ code, message }: NodeJS.ErrnoException) => {
    // A reader that has had enough, such as `head`, closes the pipe.
    if (code !== 'EPIPE') reportFault(new InputError('unwritable-file', `cannot write the output: ${message}`));
    process.exit();
  });
  if (!fstatSync(stdout.fd).isFile()) return;
  // Node's own stream does not notice when a file takes only part of a write, as on a disk that fills up.
  stdout._write = (chunk: Buffer, _, done) => {
    try {
      writeFileSync(stdout.fd, chunk);
    } catch (error) {
      return done(error as Error);
    }
    done();
  };
}

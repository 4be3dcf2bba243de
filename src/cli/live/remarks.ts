/** What a command that follows a source says on standard error. It runs for hours, so it does not repeat itself. */
import type { Update } from '../../live/update';

export class Remarks {
  /** Each remark so far, without its figures. */
  readonly #said = new Set<string>();
  #isFailing = false;

  constructor(private readonly source: string) {}

  say(remarks: readonly string[]): void {
    for (const remark of remarks) {
      const kind = remark.replace(/"[^"]*"|-?\d[\d.,]*/g, '');
      if (!this.#said.has(kind)) console.error(`${this.source}: ${remark}`);
      this.#said.add(kind);
    }
  }

  failed(message: string, good: Update | undefined): void {
    const kept = good && ` Keeping the last good quotes, of ${new Date(good.receivedAt).toTimeString().slice(0, 8)}.`;
    console.error(message + (kept ?? ''));
    this.#isFailing = true;
  }

  recovered(): void {
    if (this.#isFailing) console.error(`${this.source}: The quotes are good again.`);
    this.#isFailing = false;
  }
}

import type { Draft } from './draft';

const MOST_DOUBTS = 50;

/** Collects what the reader assumed and what it doubts. */
export class Notes {
  readonly assumptions = new Set<string>();
  private readonly doubted: (readonly [Draft, string])[] = [];

  readonly assume = (sentence: string): void => void this.assumptions.add(sentence);

  doubt(draft: Draft, reason: string): void {
    this.doubted.push([draft, reason]);
  }

  /** About the rows that are kept. */
  get doubts(): string[] {
    const kept = this.doubted.filter(([{ aside }]) => !aside).sort(([a], [b]) => a.line.row - b.line.row);
    const more = kept.length > MOST_DOUBTS ? [`${kept.length - MOST_DOUBTS} more rows are in doubt.`] : [];
    return [...kept.slice(0, MOST_DOUBTS).map(([{ line }, reason]) => `Check row ${line.row}: ${reason}.`), ...more];
  }
}

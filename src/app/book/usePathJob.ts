import { proxy } from 'comlink';
import { useEffect, useMemo, useState } from 'react';
import { engines } from '../state/engines';
import { useSettled } from '../state/hooks';
import { messageOf } from '../state/notices';
import { useStore } from '../state/store';
import type { BookJobName, BookRequest, BookResult, Partly } from './jobs';
import { selectBookInputs } from './selectors';

export interface PathJob<Name extends BookJobName> {
  /** The latest result, which may be a rough one, and the request that it answers, which may be an earlier one. */
  readonly value?: BookResult<Name>;
  readonly answers?: BookRequest<Name>;
  readonly error?: string;
  /** Whether the value, or its absence, belongs to an earlier state. */
  readonly isStale: boolean;
  /** The share of the present request's work that is done. */
  readonly done: number;
  readonly isRunning: boolean;
  readonly isStopped: boolean;
  stop(): void;
  restart(): void;
}

/**
 * Runs a job whenever the book's inputs or the arguments change, which must be memoised, and ends the run before. It
 * waits for the end of a drag. Without arguments nothing runs.
 */
export function usePathJob<Name extends BookJobName>(
  name: Name,
  args: BookRequest<Name>['args'] | undefined,
): PathJob<Name> {
  const [live, inputs] = [useStore(selectBookInputs), useSettled(selectBookInputs)];
  const request = useMemo(() => inputs && args && { name, inputs, args }, [name, inputs, args]);
  const [latest, setLatest] = useState<Partial<Partly<BookResult<Name>>> & Pick<PathJob<Name>, 'answers' | 'error'>>(
    {},
  );
  const [stopped, setStopped] = useState<BookRequest<Name>>();
  const isStopped = !!request && stopped === request;
  useEffect(() => {
    if (!request || isStopped) return undefined;
    const id = String(Math.random());
    let isOver = false;
    // Progress comes by another channel than the result, and can arrive after it.
    const show = (found: Omit<typeof latest, 'answers'>, isLast: boolean): void => {
      if (!isOver) setLatest({ ...found, answers: request });
      isOver ||= isLast;
    };
    const report = proxy((progress: unknown) => {
      const { value, done } = progress as Partly<BookResult<Name>>;
      show({ value, done: Math.min(done, 0.99) }, false);
    });
    engines.paths.run('book', id, request, report).then(
      (value) => show({ value: value as BookResult<Name>, done: 1 }, true),
      (error) => show({ error: messageOf(error), done: 1 }, true),
    );
    return () => {
      if (!isOver) void engines.paths.run('stopBook', id);
      isOver = true;
    };
  }, [request, isStopped]);

  const isCurrent = !!request && latest.answers === request;
  const done = isCurrent ? latest.done! : 0;
  return {
    // What was stopped never gets a successor, so an earlier request's value would stay for good.
    ...((isCurrent || !isStopped) && latest),
    isStale: !!args && (!isCurrent || live !== inputs) && !isStopped,
    error: isCurrent ? latest.error : undefined,
    done,
    isRunning: !!request && !isStopped && done < 1,
    isStopped,
    stop: () => setStopped(request),
    restart: () => setStopped(undefined),
  };
}

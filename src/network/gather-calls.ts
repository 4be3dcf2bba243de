/**
 * Turns a function of many requests into a function of one. Each run takes all that has been asked by then, so fits
 * that go side by side share a GPU's passes without knowing of each other.
 */
export function gatherCalls<Request, Answer>(
  answerAll: (requests: readonly Request[]) => Promise<Answer[]>,
): (request: Request) => Promise<Answer> {
  let next: { requests: Request[]; answers: Promise<Answer[]> } | undefined;
  let lastRun: Promise<unknown> = Promise.resolve();
  const run = async (requests: Request[]): Promise<Answer[]> => {
    await lastRun;
    // A timer fires only after every fit has run on to its next request.
    await new Promise((resolve) => setTimeout(resolve));
    next = undefined;
    return answerAll(requests);
  };
  return async (request) => {
    if (!next) {
      const requests: Request[] = [];
      next = { requests, answers: run(requests) };
      lastRun = next.answers.catch(() => undefined);
    }
    const index = next.requests.push(request) - 1;
    return (await next.answers)[index];
  };
}

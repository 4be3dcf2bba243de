import type { ReactElement } from 'react';
import { setState, useStore } from '../state/store';

/** The three things that the app is about. It stays until it is dismissed or a file is opened, and Help brings it back. */
export function Introduction(): ReactElement | undefined {
  if (!useStore((state) => state.showsIntroduction)) return undefined;
  return (
    <section className="introduction" aria-label="Introduction">
      <p>
        <b>Drop a quote file</b> anywhere on this page. It stays on this computer.
      </p>
      <p>
        <b className="keyed marks">The marks</b> are a smooth surface inside the bids and asks, free of arbitrage.
        Options are priced there.
      </p>
      <p>
        <b className="keyed model">The model</b> says in a few parameters how smiles move. Drag one to see.
      </p>
      <p>
        <b>The book</b> holds your positions. Exotics use the model, adjusted to the marks.
      </p>
      <button type="button" onClick={() => setState({ showsIntroduction: false })}>
        Got it
      </button>
    </section>
  );
}

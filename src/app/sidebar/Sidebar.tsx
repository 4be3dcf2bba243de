import { type ComponentType, lazy, type ReactElement, Suspense } from 'react';
import { NEEDS_INDEX } from '../../market/vix';
import { selectVixAlone } from '../state/selectors';
import { type Tab, TABS } from '../state/preferences';
import { setState, useStore } from '../state/store';
import { ClockSettings } from './ClockSettings';
import { Events } from './Events';
import { FitControls } from './FitControls';
import { FitSettings } from './FitSettings';
import { Flags } from './Flags';
import { MethodChooser } from './MethodChooser';
import { ParameterBands } from './ParameterBands';
import { Parameters } from './Parameters';
import { Pinned } from './Pinned';
import { ExcludedQuotes, FitLimits } from './QuoteFilter';
import { Running } from './Running';
import { VixControls } from './VixControls';
import { selectMarksFault } from '../state/snapshot';

const Ticket = lazy(() => import('../book/ticket/Ticket'));

function Calibration(): ReactElement {
  return (
    <section aria-label="Calibration">
      <MethodChooser />
      <FitControls />
    </section>
  );
}

/** Each section, with the views that it belongs to. In any other view it is under More controls. */
const SECTIONS: readonly { Section: ComponentType; tabs: readonly Tab[] }[] = [
  { Section: Calibration, tabs: ['smiles', 'quotes', 'surface', 'compare', 'history', 'research'] },
  { Section: FitSettings, tabs: ['smiles', 'compare', 'history', 'research'] },
  { Section: VixControls, tabs: ['smiles', 'compare'] },
  { Section: Parameters, tabs: ['smiles', 'surface'] },
  { Section: Flags, tabs: TABS },
  { Section: Events, tabs: ['smiles'] },
  { Section: ParameterBands, tabs: ['smiles', 'compare', 'history', 'research'] },
  { Section: Pinned, tabs: ['smiles', 'quotes', 'surface', 'compare', 'history', 'research'] },
  { Section: ExcludedQuotes, tabs: ['smiles', 'quotes'] },
  { Section: FitLimits, tabs: ['smiles', 'quotes', 'compare', 'history'] },
  { Section: ClockSettings, tabs: ['smiles', 'quotes', 'compare', 'history'] },
];

function Sections(): ReactElement {
  const tab = useStore((state) => state.tab);
  const showsAll = useStore((state) => state.showsAllControls);
  const sections = (belong: boolean): ReactElement[] =>
    SECTIONS.flatMap(({ Section, tabs }, i) => (tabs.includes(tab) === belong ? <Section key={i} /> : []));
  const others = sections(false);
  return (
    <>
      <Suspense>{tab === 'book' && <Ticket />}</Suspense>
      {sections(true)}
      {others.length > 0 && (
        <button
          type="button"
          className="more-controls"
          aria-expanded={showsAll}
          onClick={() => setState({ showsAllControls: !showsAll })}
        >
          More controls
        </button>
      )}
      {showsAll && others}
    </>
  );
}

export function Sidebar(): ReactElement {
  const marksFault = useStore(selectMarksFault);
  if (useStore(selectVixAlone)) {
    return (
      <aside className="sidebar" aria-label="Controls">
        <section aria-label="No model" className="prose">
          <p>{NEEDS_INDEX}</p>
          <p>Drop the index’s file on this page to fit both.</p>
          <p>
            {marksFault
              ? `There are no marks: ${marksFault}`
              : 'Each expiry is marked by itself, since each is on a future of its own.'}
          </p>
        </section>
        <ExcludedQuotes />
      </aside>
    );
  }
  return (
    <aside className="sidebar" aria-label="Controls">
      <Sections />
      <Running />
    </aside>
  );
}

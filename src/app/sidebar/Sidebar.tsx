import type { ReactElement } from 'react';
import { NEEDS_INDEX } from '../../market/vix';
import { selectVixAlone } from '../state/selectors';
import { useStore } from '../state/store';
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
import { VixControls } from './VixControls';
import { selectMarksFault } from '../state/snapshot';

export function Sidebar(): ReactElement {
  const marksFault = useStore(selectMarksFault);
  if (useStore(selectVixAlone)) {
    return (
      <aside className="sidebar" aria-label="Model and calibration">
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
    <aside className="sidebar" aria-label="Model and calibration">
      <section aria-label="Calibration">
        <MethodChooser />
        <FitControls />
      </section>
      <FitSettings />
      <VixControls />
      <Parameters />
      <Flags />
      <Events />
      <ParameterBands />
      <Pinned />
      <ExcludedQuotes />
      <FitLimits />
      <ClockSettings />
    </aside>
  );
}

import type { ReactElement } from 'react';
import { ClockSettings } from './ClockSettings';
import { Events } from './Events';
import { FitControls } from './FitControls';
import { Flags } from './Flags';
import { MethodChooser } from './MethodChooser';
import { ParameterBands } from './ParameterBands';
import { Parameters } from './Parameters';
import { Pinned } from './Pinned';
import { QuoteFilter } from './QuoteFilter';

export function Sidebar(): ReactElement {
  return (
    <aside className="sidebar" aria-label="Model and calibration">
      <section aria-label="Calibration">
        <MethodChooser />
        <FitControls />
      </section>
      <Parameters />
      <Flags />
      <Events />
      <ParameterBands />
      <Pinned />
      <QuoteFilter />
      <ClockSettings />
    </aside>
  );
}

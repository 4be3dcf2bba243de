import type { ReactElement, ReactNode } from 'react';
import { setState, useStore } from '../state/store';

interface Props {
  /** The preference that remembers whether it is open. */
  readonly name: 'showsFitSettings' | 'showsLimits' | 'showsClock';
  readonly title: string;
  /** What is set inside, so that it shows while the section is folded. */
  readonly state: string;
  readonly className?: string;
  readonly children: ReactNode;
}

/** A section of the sidebar that is folded until the user opens it. */
export function Fold({ name, title, state, className, children }: Props): ReactElement {
  return (
    <details
      className={className}
      open={useStore((all) => all[name])}
      onToggle={({ currentTarget }) => setState({ [name]: currentTarget.open })}
    >
      <summary>
        {title} <span>{state}</span>
      </summary>
      {children}
    </details>
  );
}

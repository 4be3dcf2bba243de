import type { ReactElement } from 'react';
import type { Preferences } from '../state/preferences';
import { setState, useStore } from '../state/store';

type Name = { [Key in keyof Preferences]: Preferences[Key] extends boolean ? Key : never }[keyof Preferences];

/** A check box for a preference. */
export function Switch({ name, label, title }: { name: Name; label: string; title?: string }): ReactElement {
  const isOn = useStore((state) => state[name]);
  return (
    <label className="check" title={title}>
      <input type="checkbox" checked={isOn} onChange={() => setState({ [name]: !isOn })} />
      {label}
    </label>
  );
}

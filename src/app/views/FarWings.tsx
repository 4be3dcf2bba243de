import type { ReactElement } from 'react';
import { Switch } from '../controls/Switch';

export function FarWings(): ReactElement {
  return (
    <Switch
      name="farWings"
      label="Far wings"
      title="Show every quoted strike, and not only those that trade within the limits"
    />
  );
}

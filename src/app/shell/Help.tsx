import { CircleHelp } from 'lucide-react';
import type { ReactElement } from 'react';
import { IconButton } from '../controls/IconButton';
import { MenuItem } from '../controls/Menu';
import { setState } from '../state/store';
import { SHORTCUTS } from './shortcuts';

export function Help(): ReactElement {
  return (
    <>
      <IconButton icon={CircleHelp} label="Help and keys" popoverTarget="shortcuts" />
      <div id="shortcuts" popover="auto" className="menu">
        <MenuItem label="What marks, model and book are" onSelect={() => setState({ showsIntroduction: true })} />
        <dl className="shortcuts">
          {[...SHORTCUTS, { keys: ['←', '→'], does: 'Move a slider, finely with Shift' }].map(({ keys, does }) => (
            <div key={does}>
              <dt>{does}</dt>
              <dd>
                {keys.map((key) => (
                  <kbd key={key}>{key}</kbd>
                ))}
              </dd>
            </div>
          ))}
        </dl>
      </div>
    </>
  );
}

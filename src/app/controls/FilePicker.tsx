import type { ReactElement, Ref } from 'react';

interface Props {
  /** Clicking the element opens the browser's dialog. */
  readonly ref: Ref<HTMLInputElement>;
  readonly multiple?: boolean;
  /** It is called with at least one file. */
  onPick(files: File[]): unknown;
}

/** A hidden file input. */
export function FilePicker({ ref, multiple, onPick }: Props): ReactElement {
  return (
    <input
      ref={ref}
      type="file"
      multiple={multiple}
      hidden
      onChange={({ target }) => {
        if (target.files?.length) onPick([...target.files]);
        // Picking the same file again, perhaps edited, must count as a change.
        target.value = '';
      }}
    />
  );
}

/** A saved workspace names its format within so many bytes. */
export const OPENING_BYTES = 200;

/** Whether text opens as a saved workspace does, whatever its file is called. */
export const isWorkspace = (text: string): boolean =>
  /"format"\s*:\s*"smilefit-workspace"/.test(text.slice(0, OPENING_BYTES));

/** Spaces in the place of a text, which keep every offset and line where it is. */
export const blank = (text: string): string => text.replace(/[^\r\n]/g, " ");

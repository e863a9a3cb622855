const ALL_NARROW =
  /^[ -~\u00A0-\u00AC\u00AE-\u024F\u0400-\u0482\u2010-\u2027\u2039\u203A\u2190-\u22FF\u2500-\u25FC\u2691\u2713\u2717]*$/;

/** Whether each character is a grapheme of one cell, so that measuring is counting and needs no Unicode tables. */
export const isAllNarrow = (text: string): boolean => ALL_NARROW.test(text);

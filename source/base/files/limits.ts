/** Far above real use: the longest line reported from Claude Code is 70 MB. */
export const MAX_LINE_BYTES = 256 * 2 ** 20;
export const MAX_NESTING = 256;
export const MAX_CONFIG_BYTES = 16 * 2 ** 20;
/** A compressed log or a JSON array is held in memory whole. */
export const MAX_EXPANDED_BYTES = 512 * 2 ** 20;

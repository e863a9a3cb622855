/** A path without its last name's extension, so that `README` can find `README.md`. `.env` has none. */
export const withoutExtension = (path: string): string => path.replace(/(?<=[^\\/])\.[^.\\/]+$/, '');

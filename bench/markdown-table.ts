export const markdownRow = (cells: readonly string[]): string =>
  `| ${cells.map((cell) => cell.replace(/\s+/g, ' ').replaceAll('|', String.raw`\|`)).join(' | ')} |`;

export const markdownHead = (titles: readonly string[]): string =>
  `${markdownRow(titles)}\n${markdownRow(titles.map(() => '---'))}`;

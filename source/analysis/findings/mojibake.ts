// What the bytes 0x80 to 0xBF, which continue a UTF-8 character, look like in two Windows code pages.
const WESTERN = '[\u0080-\u00BF€‚ƒ„…†‡ˆ‰Š‹ŒŽ‘’“”•–—˜™š›œžŸ]';
const CYRILLIC = '[\u0098\u00A0-\u00BFЂЃ‚ѓ„…†‡€‰Љ‹ЊЌЋЏђ‘’“”•–—™љ›њќћџЎўЈҐЁЄЇІіґё№єјЅѕї]';

/** Each needs more than real text gives by chance: `Ві` opens Ukrainian words, and one `�` can be a cut. */
const SIGNS: ReadonlyArray<readonly [RegExp, string]> = [
  [
    new RegExp(`Ã[\u00A1-\u00AA\u00AC-\u00BA\u00BC]|â€${WESTERN}|(?:[Â-ß]${WESTERN}|[à-ï]${WESTERN}{2}){2}`),
    'UTF-8 was read as Windows-1252.',
  ],
  [new RegExp(`(?:[РС]${CYRILLIC}){3}|вЂ${CYRILLIC}`), 'UTF-8 was read as Windows-1251.'],
  [/(?:[╨╤][^\s!-~═─]){3}/, 'UTF-8 was read as a DOS code page.'],
  [/[À-ÖØ-öø-ÿ]{6}/, 'Windows-1251 was read as Windows-1252.'],
  [/\uFFFD[^\uFFFD]{0,40}\uFFFD[^\uFFFD]{0,40}\uFFFD/, 'The hook wrote bytes that are not UTF-8.'],
  [/\?{4} \?{2,20} \?{2}|\?{5} \?{4}/, 'Characters that the output encoding lacks were replaced by question marks.'],
  // oxlint-disable-next-line no-control-regex
  [/(?:\w\0){4}/, 'The hook wrote UTF-16.'],
];

/** What went wrong with some text's encoding, and the text from that point. */
export function findMojibake(text: string): {readonly cause: string; readonly sample: string} | undefined {
  for (const [sign, cause] of SIGNS) {
    const index = text.search(sign);
    if (index >= 0) return {cause, sample: text.slice(index)};
  }
  return undefined;
}

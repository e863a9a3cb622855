import {expect, test} from 'vitest';
import {span} from '../../source/ui/line.js';
import {COLOURS, themeFor} from '../../source/ui/theme.js';

/** WCAG relative luminance of a colour in the 256-colour palette's cube or grey ramp. */
function luminance(colour: number): number {
  const level = (step: number): number => (step === 0 ? 0 : 55 + step * 40);
  const [red, green, blue] = [36, 6, 1]
    .map((unit) => (colour >= 232 ? 8 + (colour - 232) * 10 : level(Math.floor((colour - 16) / unit) % 6)) / 255)
    .map((share) => (share <= 0.04045 ? share / 12.92 : ((share + 0.055) / 1.055) ** 2.4));
  return 0.2126 * red! + 0.7152 * green! + 0.0722 * blue!;
}

test.each(Object.entries(COLOURS))('%s has a contrast of 3 to 1 on black and on white', (_, colour) => {
  expect((luminance(colour) + 0.05) / 0.05).toBeGreaterThan(3);
  expect(1.05 / (luminance(colour) + 0.05)).toBeGreaterThan(3);
});

test('NO_COLOR leaves inverse for the cursor and underline for a match', () => {
  const {paint, colour} = themeFor({NO_COLOR: '1'});
  expect(paint([span('a', 'bad'), span('b', 'match')])).toBe('a\u001B[4mb\u001B[24m');
  expect(paint([span('a', 'bad')], true)).toBe('\u001B[7ma\u001B[27m');
  expect(colour('accent')).toBeUndefined();
});

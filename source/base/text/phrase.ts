import {safeLine} from './terminal-text.js';

export type Mood = 'muted' | 'good' | 'warning' | 'bad' | 'agent' | 'hook';

/** A few words of a summary: one safe line of bounded length. */
export type Phrase = {readonly text: string; readonly tone?: Mood};

export const phrase = (text: string | false | undefined, tone?: Mood): Phrase => ({
  text: text ? safeLine(text, 150) : '',
  tone,
});

export const aside = (text: string | false | undefined): Phrase => phrase(text, 'muted');

/** The phrases that say something, with a space before each but the first. */
export const spaced = (phrases: readonly Phrase[]): Phrase[] =>
  phrases.filter(({text}) => text).map(({text, tone}, index) => ({text: index > 0 ? ` ${text}` : text, tone}));

export const plainly = (phrases: readonly Phrase[]): string => phrases.map(({text}) => text).join('');

import {type Outcome} from '../../analysis/episodes/episode.js';
import {type Tone} from '../line.js';

/** Each outcome has a fill of its own, so that it reads without colour. */
export const OUTCOME_STYLES: Readonly<Record<Outcome, {readonly fill: string; readonly tone: Tone}>> = {
  success: {fill: '█', tone: 'good'},
  soft_success: {fill: '▒', tone: 'tool'},
  rework: {fill: 'x', tone: 'bad'},
  partial: {fill: '/', tone: 'warning'},
  blocked: {fill: '!', tone: 'hook'},
  unknown: {fill: '·', tone: 'muted'},
};

const VERDICT_TONES: Readonly<Record<string, Tone>> = {
  better: 'good',
  worse: 'bad',
  lower: 'accent',
  higher: 'warning',
};

export const verdictTone = (verdict: string): Tone => VERDICT_TONES[verdict] ?? 'muted';

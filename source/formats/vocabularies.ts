import {claudeVocabulary} from './claude/vocabulary.js';
import {codexVocabulary} from './codex/vocabulary.js';
import {type Client} from './entry.js';
import {type Vocabulary} from './vocabulary.js';

export const VOCABULARIES: Readonly<Record<Client, Vocabulary>> = {
  'claude-code': claudeVocabulary,
  codex: codexVocabulary,
};

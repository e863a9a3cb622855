import {type Vocabulary} from '../vocabulary.js';

export const codexVocabulary: Vocabulary = {
  tools: ['Bash', 'apply_patch', 'Edit', 'Write'],
  matcherValues: {
    SessionStart: ['startup', 'resume', 'clear', 'compact', 'fork'],
    PreCompact: ['manual', 'auto'],
    PostCompact: ['manual', 'auto'],
  },
  skills: [],
  mergesIdenticalHooks: false,
  isHeadless: (entrypoint) => entrypoint.endsWith('exec'),
  isUnknownSkill: () => false,
  pluginVariable: 'PLUGIN_ROOT',
};

// How hook commands name their folders. Codex's plugins follow Claude Code's spelling, with or without its prefix.

export const PROJECT_VARIABLE = 'CLAUDE_PROJECT_DIR';

/** These match the start of a path whose variables are written `${NAME}`. */
export const IN_PROJECT = new RegExp(String.raw`^\$\{${PROJECT_VARIABLE}\}/+`);
export const IN_PLUGIN = /^\$\{(?:CLAUDE_)?PLUGIN_ROOT\}\/+/;

/** Where plugins are installed: by marketplace, name and version. */
export const IN_INSTALLED_PLUGIN = /^.*\/plugins\/cache\/[^/]+\/([^/]+)\/[^/]+\//;

import {type Remedies} from '../remedies.js';

/** Servers that come with a plugin, an account or the client itself have no entry that `claude mcp remove` could find. */
const NOT_IN_SETTINGS = /^(?:plugin_|claude[_-]|computer-use$|ide$)/;

export const claudeRemedies: Remedies = {
  removeServer: (server) =>
    NOT_IN_SETTINGS.test(server) || !/^[\w-]+$/.test(server)
      ? `Type /mcp in Claude Code, choose ${server} and disable it.`
      : `Run: claude mcp remove ${server}`,
  disablePlugin: (plugin) => `Type /plugin in Claude Code, choose ${plugin} and disable it.`,
  hideSkill: (file) =>
    `Add "disable-model-invocation: true" to the frontmatter of ${file}. You can still type the skill.`,
  trimInstructions: (file) => `Move what few tasks need from ${file} into a skill, or into .claude/rules with "paths".`,
  speedUpHook: (place, canRunInBackground) =>
    canRunInBackground
      ? `If nothing has to wait for it, add "async": true to its handler in ${place}.`
      : `Give its handler in ${place} a narrower matcher or an "if" rule, or make the script faster.`,
  allowCall: (tool, command) =>
    `Add ${JSON.stringify(command === undefined ? tool : `${tool}(${command} *)`)} to permissions.allow in .claude/settings.local.json.`,
};

import {type Remedies} from '../remedies.js';

export const codexRemedies: Remedies = {
  removeServer: (server) =>
    /^[\w-]+$/.test(server) && server !== 'codex_apps'
      ? `Run: codex mcp remove ${server}`
      : `Switch off ${server} in Codex's config.toml.`,
  trimInstructions: (file) => `Move what few tasks need from ${file} into a skill under .agents/skills.`,
  speedUpHook: (place) => `Give its handler in ${place} a narrower matcher, or make the script faster.`,
};

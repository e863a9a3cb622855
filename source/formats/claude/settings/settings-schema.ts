import * as z from 'zod/mini';
import {anything, flag, lenient, number, strings, text} from '../../../base/files/fields.js';

export const handlerSchema = z.object({
  type: text,
  command: text,
  args: strings,
  url: text,
  server: text,
  tool: text,
  prompt: text,
  if: text,
  statusMessage: text,
  timeout: number,
  async: flag,
  asyncRewake: flag,
  once: flag,
});

export const matcherGroupSchema = z.object({matcher: z.nullish(z.string()), hooks: z.array(z.unknown())});

export const settingsSchema = z.object({
  hooks: anything,
  disableAllHooks: flag,
  allowManagedHooksOnly: flag,
  cleanupPeriodDays: number,
  enabledPlugins: lenient(z.record(z.string(), z.unknown())),
});

export const installationSchema = z.object({installPath: z.string(), projectPath: text});

export const installedPluginsSchema = z.object({plugins: z.record(z.string(), z.unknown())});

export const frontmatterSchema = z.object({name: text, description: text, hooks: anything});

export type HandlerFields = z.infer<typeof handlerSchema>;
export type Settings = z.infer<typeof settingsSchema>;

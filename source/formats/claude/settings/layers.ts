import {type JsonObject} from '../../../base/files/json.js';
import {type Problem} from '../../../base/input-error.js';
import {type Definition} from '../../configuration.js';
import {type Scope} from '../../hooks/handlers.js';
import {readDefinition, type Home, type Listed} from './definitions.js';
import {type HookFile} from './hook-file.js';
import {nameOfPlugin, readPlugin, type Plugin} from './plugins.js';

/** What one settings file, one folder of definitions or one plugin adds to a set-up. */
export type Layer = HookFile & {
  readonly scope: Scope;
  readonly file?: string;
  readonly pluginId?: string;
  readonly definitions?: readonly Definition[];
};

/** A setting's value in the last layer that has one, and that layer's file. */
export function strongest(layers: readonly Layer[], key: string, inner?: string): {value?: unknown; file?: string} {
  const found = layers.map(({settings, file}) => {
    const value = settings?.[key];
    return {file, value: inner === undefined ? value : (value as JsonObject | undefined)?.[inner]};
  });
  return found.findLast(({value}) => value !== undefined && value !== null) ?? {};
}

export const merged = (
  parts: ReadonlyArray<HookFile & Pick<Layer, 'definitions'>>,
): Required<Pick<Layer, 'handlers' | 'disabled' | 'definitions' | 'problems'>> => ({
  handlers: parts.flatMap(({handlers}) => handlers),
  disabled: parts.flatMap(({disabled}) => disabled),
  definitions: parts.flatMap(({definitions = []}) => definitions),
  problems: parts.flatMap(({problems}) => problems),
});

export async function definitionsLayer(listed: readonly Listed[], home: Home): Promise<Layer> {
  return {...merged(await Promise.all(listed.map((one) => readDefinition(one, home)))), scope: home.scope};
}

export async function pluginLayer(plugin: Plugin): Promise<Layer> {
  const problems: Problem[] = [];
  const {hookFiles, listed} = readPlugin(plugin, problems);
  const definitions = await definitionsLayer(listed, {
    scope: 'plugin',
    plugin: nameOfPlugin(plugin),
    pluginRoot: plugin.root,
  });
  return {
    ...merged([{handlers: [], disabled: [], problems}, ...hookFiles, definitions]),
    scope: 'plugin',
    pluginId: plugin.id,
  };
}

import {strongest, type Layer} from './layers.js';

/** The setting, and its file, that keeps a layer's hooks from running. `settings` go from weakest to strongest. */
export function switchedOffBy(
  {scope, pluginId}: Pick<Layer, 'scope' | 'pluginId'>,
  settings: readonly Layer[],
): string | undefined {
  const managed = settings.filter((layer) => layer.scope === 'managed');
  const isSet = (
    key: string,
    layers: readonly Layer[],
    holds = (value: unknown): boolean => value === true,
  ): string | undefined => {
    const {value, file} = strongest(layers, key);
    return holds(value) ? `${file} sets ${key}` : undefined;
  };
  const isManaged = scope === 'managed' || (pluginId && strongest(managed, 'enabledPlugins', pluginId).value);
  if (isManaged) return isSet('disableAllHooks', managed);
  const locksHooks = (value: unknown): boolean => value === true || (Array.isArray(value) && value.includes('hooks'));
  return (
    isSet('disableAllHooks', settings) ??
    isSet('allowManagedHooksOnly', managed) ??
    (scope === 'plugin' ? undefined : isSet('strictPluginOnlyCustomization', managed, locksHooks))
  );
}

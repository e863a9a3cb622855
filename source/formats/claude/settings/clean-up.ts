import path from 'node:path';
import {type Configuration} from '../../configuration.js';
import {strongest, type Layer} from './layers.js';

const DEFAULT_DAYS = 30;
const DESKTOP_ENTRYPOINTS = ['claude-desktop', 'claude-desktop-3p', 'local-agent'];

function daysAt(settings: readonly Layer[], key: string): number | undefined {
  const {value} = strongest(settings, key);
  return typeof value === 'number' && value > 0 ? value : undefined;
}

/** The desktop app's sessions are kept for ever, unless they have a period of their own or a policy sets one for all. */
export function cleanUpOf(
  profile: string,
  settings: readonly Layer[],
): Pick<Configuration, 'cleanupPeriodDays' | 'cleanUp'> {
  const days = daysAt(settings, 'cleanupPeriodDays') ?? DEFAULT_DAYS;
  const isPolicy =
    daysAt(
      settings.filter(({scope}) => scope === 'managed'),
      'cleanupPeriodDays',
    ) !== undefined;
  const ownDays = daysAt(settings, 'desktopSessionCleanupPeriodDays');
  const desktop = ownDays ? {setting: 'desktopSessionCleanupPeriodDays', days: Math.max(days, ownDays)} : null;
  return {
    cleanupPeriodDays: days,
    cleanUp: {
      folder: path.join(profile, 'projects'),
      period: {setting: 'cleanupPeriodDays', days},
      byEntrypoint: Object.fromEntries(isPolicy ? [] : DESKTOP_ENTRYPOINTS.map((name) => [name, desktop])),
    },
  };
}

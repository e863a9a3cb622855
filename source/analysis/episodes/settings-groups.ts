import {type SettingsOrigin} from '../history.js';

type Placed = SettingsOrigin & {readonly project?: string};

/** Equal for sessions that the same settings apply to. */
export const settingsKey = ({client, configFolder, project}: Placed): string =>
  `${client}\0${configFolder}\0${project}`;

export const bySettings = <Item extends Placed>(items: readonly Item[]): Item[][] => [
  ...Map.groupBy(items, settingsKey).values(),
];

import {quickHash} from '../../base/quick-hash.js';
import {isRecorder} from '../../formats/hooks/recorder-command.js';
import {type Session} from '../../session/model.js';
import {handlerScript} from '../hooks/hook-map.js';

/** The hooks that the recorder found in force at one time. */
export type HookSet = {
  readonly at: number;
  /** By `script on Event:matcher`, a hash of all that the hook is set to do. */
  readonly hooks: Readonly<Record<string, string>>;
};

export function hookSets({handlerNotes, project}: Session): HookSet[] {
  return handlerNotes.flatMap(({at, handlers}) => {
    const hooks = new Map<string, string>();
    for (const handler of handlers.filter((own) => !isRecorder(own))) {
      const {event, pattern, command, args, condition, timeoutSeconds, isAsync} = handler;
      const name = `${handlerScript(handler, project)} on ${pattern ? `${event}:${pattern}` : event}`;
      hooks.set(
        name,
        String(quickHash(JSON.stringify([hooks.get(name), command, args, condition, timeoutSeconds, isAsync]))),
      );
    }
    return at === undefined ? [] : {at, hooks: Object.fromEntries(hooks)};
  });
}

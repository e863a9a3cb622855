import {findNodeAtLocation, parseTree} from 'jsonc-parser';
import {readTextFile} from '../../base/files/json.js';
import {type SettingsProblem} from '../../formats/configuration.js';
import {type Handler} from '../../formats/hooks/handlers.js';
import {excerpt, type Evidence} from './finding.js';

/** Finds the lines of settings files that findings point at. Each file is read once. */
export class SettingsPlaces {
  readonly #texts = new Map<string, string>();
  readonly #positions = new Map<Handler, number>();

  /** Parsing keeps no positions, but it keeps order: each handler is the next with its command after its event. */
  locate(handlers: readonly Handler[]): void {
    for (const [file, inFile] of Map.groupBy(handlers, (handler) => handler.file)) {
      const text = this.#text(file);
      const spelled = (part: string): string => (file.endsWith('.json') ? JSON.stringify(part) : part);
      let position = 0;
      for (const handler of inFile) {
        position = Math.max(position, text.indexOf(spelled(handler.event)));
        position = Math.max(position, text.indexOf(spelled(handler.program), position + 1));
        this.#positions.set(handler, position);
      }
    }
  }

  ofHandler(handler: Handler, note = handler.command): Evidence {
    return {...this.#at(handler.file, this.#positions.get(handler) ?? 0), note: excerpt(note)};
  }

  /** The value at some keys of a JSON file or, where it is missing, the nearest one around it. */
  ofValue(file: string, keys: NonNullable<SettingsProblem['keys']>): Evidence {
    const root = file.endsWith('.json') ? parseTree(this.#text(file)) : undefined;
    const around = root && keys.map((_, index) => findNodeAtLocation(root, keys.slice(0, index + 1))).findLast(Boolean);
    return this.#at(file, around?.offset ?? this.#text(file).indexOf(`${keys[0]}:`));
  }

  ofProblem({file, message, keys}: SettingsProblem): Evidence {
    return keys ? this.ofValue(file, keys) : this.#at(file, Number(/at position (\d+)/.exec(message)?.[1] ?? 0));
  }

  #text(file: string): string {
    return this.#texts.getOrInsertComputed(file, () => readTextFile(file, []) ?? '');
  }

  #at(file: string, index: number): Evidence {
    return {file, line: this.#text(file).slice(0, Math.max(0, index)).split('\n').length};
  }
}

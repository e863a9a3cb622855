import path from 'node:path';
import {namesIn} from '../../base/files/folders.js';
import {readTextFile} from '../../base/files/json.js';
import {type Problem} from '../../base/input-error.js';
import {type ChangePoint} from './change-point.js';

const FOLDER_NAME = /^(\d{4})(\d\d)(\d\d)-(\d\d)(\d\d)(\d\d)(?:-(.+))?$/;

/** A folder named `YYYYMMDD-HHMMSS-slug`, in local time, that may hold `summary.md` and `changes.patch`. */
export function readImprovement(folder: string, problems: Problem[]): ChangePoint | undefined {
  const name = path.basename(folder);
  const [, year, month, day, hour, minute, second, slug] = FOLDER_NAME.exec(name) ?? [];
  const at = year ? Date.parse(`${year}-${month}-${day}T${hour}:${minute}:${second}`) : Number.NaN;
  if (Number.isNaN(at)) return undefined;
  const heading = /^[#\s]*([^#\s].*)/.exec(readTextFile(path.join(folder, 'summary.md'), problems) ?? '')?.[1];
  const patch = readTextFile(path.join(folder, 'changes.patch'), problems) ?? '';
  const files = [...patch.matchAll(/^(?:\+\+\+|---) [ab]\/([^\t\r\n]+)/gm)].map(([, file]) => file!);
  return {name, kind: 'improvement', at, title: heading ?? slug ?? name, details: [...new Set(files)]};
}

/** The improvements that a project has recorded in `improvements/`. */
export const improvementsIn = (root: string, problems: Problem[]): ChangePoint[] =>
  namesIn(path.join(root, 'improvements')).flatMap(
    (name) => readImprovement(path.join(root, 'improvements', name), problems) ?? [],
  );

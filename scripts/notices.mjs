import {readdirSync, readFileSync} from 'node:fs';
import path from 'node:path';

const PACKAGE_FOLDER = /^.*[\\/]node_modules[\\/](?:@[^\\/]+[\\/])?[^\\/]+/;
const NOTICE_FILE = /^(?:licen[cs]e|copying|notice)/i;

function noticeOf(folder) {
  const {name, version, license, author} = JSON.parse(readFileSync(path.join(folder, 'package.json'), 'utf8'));
  const texts = readdirSync(folder)
    .filter((file) => NOTICE_FILE.test(file))
    .map((file) => readFileSync(path.join(folder, file), 'utf8').trim());
  const credit = `The package has no licence file. Its author: ${author?.name ?? author ?? 'not named'}.`;
  return `${name} ${version} (${license})\n\n${texts.join('\n\n') || credit}\n`;
}

/** The licence of every package that has code in these bundles. */
export function licenceNotices(bundles) {
  const modules = bundles.flatMap(({output}) => output).flatMap((chunk) => chunk.moduleIds ?? []);
  const folders = new Set(modules.flatMap((id) => (path.isAbsolute(id) && PACKAGE_FOLDER.exec(id)) || []));
  const notices = [...new Set([...folders].map(noticeOf))].sort();
  return ['The bundles in this folder contain code from these packages.\n', ...notices].join(`\n${'-'.repeat(80)}\n`);
}

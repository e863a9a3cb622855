import {asString, isObject, textOf} from '../../../base/files/json.js';

function blockText(block: unknown): string {
  if (!isObject(block)) return textOf(block);
  const {type, source} = block;
  if (type === 'text') return asString(block['text']) ?? '';
  if (type !== 'image' && type !== 'document') return textOf({...block, type: undefined});
  const mediaType = isObject(source) ? asString(source['media_type']) : undefined;
  return mediaType ? `[${type}: ${mediaType}]` : `[${type}]`;
}

/** Message or result content as text, with a short placeholder for each image. */
export const contentText = (content: unknown): string =>
  Array.isArray(content) ? content.map(blockText).filter(Boolean).join('\n') : blockText(content);

/** The text inside the first `<name>…</name>`. */
export function tagText(text: string, name: string): string | undefined {
  const start = text.indexOf(`<${name}>`);
  if (start < 0) return undefined;
  const end = text.indexOf(`</${name}>`, start);
  return text.slice(start + name.length + 2, end < 0 ? undefined : end).trim();
}

// oxlint-disable-next-line no-control-regex
export const withoutColours = (text: string): string => text.replace(/\u001B\[[\d;]*m/g, '');

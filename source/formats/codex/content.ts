import {asString, isObject} from '../../base/files/json.js';

const NOT_TEXT: Readonly<Record<string, string>> = {input_image: '[image]', image: '[image]', local_image: '[image]'};

/** The text of each block. Content is a string or a list of blocks, of which encrypted ones have no text. */
export function blockTexts(content: unknown): string[] {
  if (!Array.isArray(content)) return typeof content === 'string' ? [content] : [];
  return content.flatMap((block) => {
    if (!isObject(block)) return asString(block) ?? [];
    const type = asString(block['type']) ?? '';
    return asString(block['text']) ?? (Object.hasOwn(NOT_TEXT, type) ? NOT_TEXT[type]! : []);
  });
}

export const contentText = (content: unknown): string => blockTexts(content).join('\n');

/** What lies between `<tag …>` and `</tag>`. */
export function tagged(text: string, tag: string): string | undefined {
  const start = text.indexOf(`<${tag}`);
  const end = text.indexOf(`</${tag}>`, start);
  return start < 0 || end < 0 ? undefined : text.slice(text.indexOf('>', start) + 1, end).trim();
}

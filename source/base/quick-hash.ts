/** FNV-1a, never zero. For telling things apart quickly, where loading `node:crypto` would cost more than the work. */
export function quickHash(text: string): number {
  let value = 0x811c9dc5;
  for (let index = 0; index < text.length; index++) value = Math.imul(value ^ text.charCodeAt(index), 0x01000193);
  return value || 1;
}

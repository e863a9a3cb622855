const PLAIN_NAME = /^(?!(?:con|prn|aux|nul|com\d|lpt\d)$)[\w-]{1,128}$/i;

/** An id as one file name that is valid on every system. Different ids stay different. */
export function safeName(id: string): string {
  if (PLAIN_NAME.test(id)) return id;
  const {createHash} = process.getBuiltinModule('node:crypto');
  return `${id.slice(0, 64).replace(/[^\w-]/g, '_')}-${createHash('sha256').update(id).digest('hex').slice(0, 16)}`;
}

/** A path relative to the project where it lies inside it, whichever system wrote the two. */
export function projectPath(file: string, project: string | undefined): string {
  if (!project) return file;
  const root = project.replace(/[\\/]$/, '');
  const fold = (text: string): string => (/^[a-z]:/i.test(root) ? text.replaceAll('\\', '/').toLowerCase() : text);
  const isInside = fold(file.slice(0, root.length)) === fold(root) && /^[\\/]?$/.test(file.charAt(root.length));
  return isInside ? file.slice(root.length + 1) || '.' : file;
}

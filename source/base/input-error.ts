/** A fault in what the user gave us. Its message is one line that names the input and the cause. */
export class InputError extends Error {
  override readonly name = 'InputError';
}

// By name, because an error that crosses from a worker loses its class.
export const isInputError = (error: unknown): error is InputError =>
  error instanceof Error && error.name === 'InputError';

export const errorCode = (error: unknown): string | undefined => (error as NodeJS.ErrnoException | undefined)?.code;

const causes: Readonly<Record<string, string>> = {
  ENOENT: 'no such file or folder',
  ENOTDIR: 'no such file or folder',
  EACCES: 'permission denied',
  EPERM: 'permission denied',
  EISDIR: 'is a folder',
  ELOOP: 'too many symbolic links',
  ENOSPC: 'the disk is full',
  EROFS: 'the file system is read-only',
};

export const describeError = (error: unknown): string =>
  causes[errorCode(error) ?? ''] ?? (error instanceof Error ? error.message : String(error));

/** Something that could not be read, and did not stop the rest. */
export type Problem = {readonly file: string; readonly message: string};

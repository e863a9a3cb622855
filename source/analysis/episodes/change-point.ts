/** A moment to compare before and after. */
export type ChangePoint = {
  /** What `--compare` takes. */
  readonly name: string;
  readonly kind: 'improvement' | 'hooks' | 'saved' | 'date';
  readonly at: number;
  readonly title: string;
  /** The files or the hooks that changed. */
  readonly details: readonly string[];
  /** The projects that it can have affected; all of them when absent. */
  readonly projects?: ReadonlyArray<string | undefined>;
};

/** Whether a record's `version` is that release or a later one. */
export function isAtLeast(version: string | null | undefined, release: readonly number[]): boolean {
  const leads = (version ?? '').split('.').map((part, index) => Number.parseInt(part, 10) - (release[index] ?? 0));
  return (leads.find((lead) => lead !== 0) ?? 0) >= 0;
}

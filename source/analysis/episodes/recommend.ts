export type ClassificationMap = Readonly<Record<string, unknown>>;
export type Dormancy = Readonly<Record<string, unknown>>;

/** The first node that the map lists for the class and whose dormancy is literally `false`, as the map writes it. */
export function recommendNode(
  taskClass: string,
  map: ClassificationMap | null | undefined,
  dormancy: Dormancy | null | undefined,
): string | null {
  const nodes: unknown = map?.[taskClass];
  if (!Array.isArray(nodes)) return null;
  return nodes.find((node): node is string => typeof node === 'string' && dormancy?.[node] === false) ?? null;
}

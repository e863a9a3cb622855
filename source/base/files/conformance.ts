import type * as z from 'zod/mini';

/** A schema reduced to what it asks of a JSON value. One shape for every kind, so that `conforms` stays fast. */
export type Rule = {
  readonly kind: string;
  readonly isOptional: boolean;
  readonly isNullable: boolean;
  readonly fields: ReadonlyMap<string, Rule>;
  /** A union's options, an array's element, or an object's required fields. */
  readonly parts: readonly Rule[];
  readonly values: readonly unknown[];
};

const BASE: Rule = {kind: '', isOptional: false, isNullable: false, fields: new Map(), parts: [], values: []};

export function ruleOf(schema: z.core.$ZodType): Rule {
  const {def} = (schema as z.core.$ZodTypes)._zod;
  // Nothing conforms to a kind that is not listed in `conforms`, so checks and transforms are left to zod.
  if (def.checks?.length || 'check' in def) return BASE;
  const base = {...BASE, kind: def.type};
  switch (def.type) {
    case 'catch':
      return ruleOf(def.innerType);
    case 'optional':
      return {...ruleOf(def.innerType), isOptional: true};
    case 'nullable':
      return {...ruleOf(def.innerType), isNullable: true};
    case 'literal':
      return {...base, values: def.values};
    case 'array':
      return {...base, parts: [ruleOf(def.element)]};
    case 'union':
      return def.inclusive === false ? BASE : {...base, parts: def.options.map(ruleOf)};
    case 'object': {
      if (def.catchall && ruleOf(def.catchall).kind !== 'unknown') return BASE;
      const fields = new Map(Object.entries(def.shape).map(([name, field]) => [name, ruleOf(field)]));
      return {...base, fields, parts: [...fields.values()].filter(({isOptional}) => !isOptional)};
    }
    default:
      return base;
  }
}

function fieldsConform({fields, parts}: Rule, value: Record<string, unknown>): boolean {
  let missing = parts.length;
  for (const name in value) {
    const field = fields.get(name);
    if (field === undefined) continue;
    if (!conforms(field, value[name])) return false;
    if (!field.isOptional) missing--;
  }
  return missing === 0;
}

/**
 * Whether zod would accept a value and repair nothing in it, as with nearly every line. Such a value is used as it is,
 * which is ten times quicker than zod's copy.
 */
export function conforms(rule: Rule, value: unknown): boolean {
  const {kind, parts} = rule;
  if (kind === 'unknown') return true;
  if (value === null) return rule.isNullable;
  if (value === undefined) return rule.isOptional;
  if (kind === 'string') return typeof value === 'string';
  if (kind === 'number') return Number.isFinite(value);
  if (kind === 'boolean') return typeof value === 'boolean';
  if (kind === 'literal') return rule.values.includes(value);
  if (kind === 'union') return someConforms(parts, value);
  if (Array.isArray(value)) return kind === 'array' && allConform(parts[0]!, value);
  return kind === 'object' && typeof value === 'object' && fieldsConform(rule, value as Record<string, unknown>);
}

const someConforms = (rules: readonly Rule[], value: unknown): boolean => rules.some((rule) => conforms(rule, value));
const allConform = (rule: Rule, values: readonly unknown[]): boolean => values.every((value) => conforms(rule, value));

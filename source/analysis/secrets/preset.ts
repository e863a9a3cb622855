import {type Span} from '../../base/secrets/named.js';
import {type Finder} from '../../base/secrets/spans.js';

// The first lets a comment in the text switch the others off. The rest hide a whole URL, where we hide its password.
const UNUSED_RULE = /-(?:filter-comments|basicauth|database-connection-string)$/;

/** Secretlint's rules for providers' keys. They are called directly: its engine takes time quadratic in its findings. */
export async function loadPreset(): Promise<Finder> {
  const {rules} = await import('@secretlint/secretlint-rule-preset-recommend');
  const used = rules.filter(({meta}) => !UNUSED_RULE.test(meta.id));
  return (content) => {
    const spans: Span[] = [];
    const context = {createTranslator: () => () => ({}), report: ({range}: {range: Span}) => spans.push(range)};
    for (const rule of used) void rule.create(context as never, {}).file?.({content, ext: ''} as never);
    return spans;
  };
}

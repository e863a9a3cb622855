import {SecretMasker} from '../analysis/secrets/masker.js';
import {InputError} from '../base/input-error.js';
import {plural} from '../base/text/format.js';
import {flagSpelling, type FlagName} from './flags.js';
import {type Command} from './command.js';

const DOCUMENT_FLAGS: readonly FlagName[] = ['output', 'force'];
const TRACE_FLAGS: readonly FlagName[] = ['includeText', 'resend', 'since', 'until'];

export const run: Command = async (invocation) => {
  const {operand, flags} = invocation;
  const {format = 'markdown'} = flags;
  const stray = (format === 'otlp' ? DOCUMENT_FLAGS : TRACE_FLAGS).find((name) => flags[name] !== undefined);
  if (stray) throw new InputError(`${flagSpelling(stray)} does not go with --format ${format}`);
  if (operand && flags.session) throw new InputError('give the session once, as ID or as --session');

  const selection = {...invocation.selection, session: operand || flags.session};
  const masker = flags.keepSecrets ? undefined : new SecretMasker();
  const {deliver} = await (format === 'otlp'
    ? import('./export/send-traces.js')
    : import('./export/write-document.js'));
  const {warnings = [], exitCode} = await deliver({...invocation, selection}, masker);
  const masked = masker ? `masked ${plural(masker.secrets, 'secret')}` : 'secrets were not masked';
  return {warnings: [...warnings, masked], exitCode};
};

import {type ReadableSpan} from '@opentelemetry/sdk-trace';
import {withMaskedCaptions} from '../../analysis/export/masked-session.js';
import {runningTraces, spansOf} from '../../analysis/export/traces.js';
import {type SecretMasker} from '../../analysis/secrets/masker.js';
import {oldestFirst} from '../../analysis/selection.js';
import {sumOf} from '../../base/collections.js';
import {InputError} from '../../base/input-error.js';
import {plural} from '../../base/text/format.js';
import {type Answer, type Invocation} from '../command.js';
import {warn} from '../output.js';
import {OtlpSender} from './otlp-sender.js';
import {readableSpan} from './readable-span.js';
import {SentSpans} from './sent-spans.js';

const BATCH_SPANS = 512;
/** Well under the 4 MB that many receivers accept. */
const BATCH_BYTES = 1_000_000;
const PROGRESS_MS = 2000;
const MOST_REMARKS = 5;

const sizeOf = ({attributes}: ReadableSpan): number =>
  sumOf(Object.entries(attributes), ([name, value]) => Buffer.byteLength(`${name}${value}`));

async function* batchesOf(spans: AsyncIterable<ReadableSpan>): AsyncGenerator<ReadableSpan[]> {
  let batch: ReadableSpan[] = [];
  let bytes = 0;
  for await (const span of spans) {
    batch.push(span);
    bytes += sizeOf(span);
    if (batch.length < BATCH_SPANS && bytes < BATCH_BYTES) continue;
    yield batch;
    [batch, bytes] = [[], 0];
  }
  if (batch.length > 0) yield batch;
}

export async function deliver({history, selection, flags}: Invocation, masker?: SecretMasker): Promise<Answer> {
  if (Object.values(selection).every((value) => value === undefined)) {
    throw new InputError('say what to send: an ID, --since, --until or --project');
  }
  const sender = new OtlpSender();
  const logs = await history();
  const sessions = (await logs.sessions(selection)).toSorted(oldestFirst);
  const sent = new SentSpans(sender.destination);
  let [done, held, skipped] = [0, 0, 0];

  // Pulled by the sender: the next session is read only when the endpoint has taken the batches before it.
  async function* spans(): AsyncGenerator<ReadableSpan> {
    const met = new Set<string>();
    for (const {id} of sessions) {
      const whole = await logs.session(id);
      const session = masker && flags.includeText ? await withMaskedCaptions(whole, masker) : whole;
      const all = spansOf(session, selection);
      const running = runningTraces(session, all, Date.now());
      held += running.size;
      for (const {content, ...span} of all) {
        // A fork repeats its original's spans.
        if (met.has(span.spanId) || running.has(span.traceId)) continue;
        met.add(span.spanId);
        if (!flags.resend && sent.has(span.spanId)) {
          skipped++;
          continue;
        }
        const {name, attributes} = span;
        const texts = {name, attributes, content: flags.includeText ? content : undefined};
        yield readableSpan({...span, ...(masker ? await masker.json(texts) : texts)}, session.client);
      }
      done++;
    }
  }

  let reportedAt = performance.now();
  try {
    for await (const batch of batchesOf(spans())) {
      await sender.send(batch);
      sent.add(batch.map((span) => span.spanContext().spanId));
      if (performance.now() - reportedAt < PROGRESS_MS) continue;
      reportedAt = performance.now();
      warn(`${done} of ${plural(sessions.length, 'session')}, ${plural(sender.accepted, 'span')} so far`);
    }
  } finally {
    await sender.close();
  }
  const {accepted, rejected, origin, remarks} = sender;
  const outcome = `sent ${plural(accepted, 'span')} of ${plural(sessions.length, 'session')} to ${origin}`;
  return {
    warnings: [
      ...[...remarks].slice(0, MOST_REMARKS),
      rejected > 0 ? `${outcome}; it rejected ${rejected} more` : outcome,
      ...(skipped > 0
        ? [`left out ${plural(skipped, 'span')} that it has had already; --resend sends them again`]
        : []),
      ...(held > 0 ? [`left out ${plural(held, 'turn')} still running; a later export sends them`] : []),
    ],
    exitCode: rejected > 0 ? 1 : 0,
  };
}

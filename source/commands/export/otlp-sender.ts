import {diag, DiagLogLevel} from '@opentelemetry/api';
import {ExportResultCode, getStringFromEnv, parseKeyPairsIntoRecord, type ExportResult} from '@opentelemetry/core';
import {OTLPTraceExporter as JsonExporter} from '@opentelemetry/exporter-trace-otlp-http';
import {OTLPTraceExporter as ProtobufExporter} from '@opentelemetry/exporter-trace-otlp-proto';
import {type ReadableSpan, type SpanExporter} from '@opentelemetry/sdk-trace';
import {asString, parseObject} from '../../base/files/json.js';
import {errorCode, InputError} from '../../base/input-error.js';

const EXPORTERS = new Map([
  ['http/protobuf', ProtobufExporter],
  ['http/json', JsonExporter],
] as Array<[string, new () => SpanExporter]>);

/** The variable for traces, else the one for all signals. */
function setting(name: string): {variable: string; value?: string} {
  const own = `OTEL_EXPORTER_OTLP_TRACES_${name}`;
  const variable = getStringFromEnv(own) === undefined ? `OTEL_EXPORTER_OTLP_${name}` : own;
  return {variable, value: getStringFromEnv(variable)};
}

// The exporter takes a missing or broken address to mean its default one. Logs go only where they were told to.
function requireEndpoint(): URL {
  const {variable, value} = setting('ENDPOINT');
  if (value === undefined) throw new InputError(`set ${variable} to the address that should receive the traces`);
  const url = URL.canParse(value) ? new URL(value) : undefined;
  if (!url || !/^https?:$/.test(url.protocol)) throw new InputError(`${variable} is not an http or https address`);
  return url;
}

/**
 * Tells one receiver from another. Headers count, because they choose the experiment or project behind one address. A
 * token that is renewed must not count, so only the user name of Basic authorisation does.
 */
function destinationOf(): string {
  const {href} = requireEndpoint();
  const pairs = ['OTEL_EXPORTER_OTLP_HEADERS', 'OTEL_EXPORTER_OTLP_TRACES_HEADERS'].flatMap((variable) =>
    Object.entries(parseKeyPairsIntoRecord(getStringFromEnv(variable))),
  );
  const headers = pairs.flatMap(([name, value]) => {
    if (!/^authorization$|token$/i.test(name)) return `${name.toLowerCase()}=${value}`;
    return /^basic /i.test(value) ? Buffer.from(value.slice('basic '.length), 'base64').toString().split(':', 1) : [];
  });
  return [href.replace(/\/(?:v1\/traces)?$/, ''), ...headers.sort()].join('\n');
}

function causeOf(error: (Error & {readonly data?: string}) | undefined): string {
  const code: unknown = errorCode(error);
  if (typeof code === 'number') return `HTTP ${code} ${error?.message} ${error?.data?.slice(0, 200) ?? ''}`.trim();
  if (error?.message.includes('retryable status')) return 'it stayed busy or unavailable (HTTP 429, 502, 503 or 504)';
  return error?.message || String(code);
}

/** The official exporter, one batch at a time, with an account of what became of every span. */
export class OtlpSender {
  /** Without its path or credentials, so that it can be printed. */
  readonly origin = requireEndpoint().origin;
  readonly destination = destinationOf();
  /** What the endpoint and the exporter had to say. */
  readonly remarks = new Set<string>();
  accepted = 0;
  rejected = 0;
  readonly #exporter: SpanExporter;

  constructor() {
    const {variable, value = 'http/protobuf'} = setting('PROTOCOL');
    const Exporter = EXPORTERS.get(value);
    if (!Exporter) throw new InputError(`${variable} takes ${[...EXPORTERS.keys()].join(' or ')}, not "${value}"`);
    // The exporter calls a partial success a success, and tells of it only in its log.
    const note = (...words: unknown[]): void => this.#note(words.flatMap((word) => asString(word) ?? []));
    diag.setLogger({error: note, warn: note, info: note, debug: note, verbose: note}, DiagLogLevel.WARN);
    this.#exporter = new Exporter();
  }

  async send(spans: ReadableSpan[]): Promise<void> {
    const {code, error} = await new Promise<ExportResult>((resolve) => this.#exporter.export(spans, resolve));
    if (code !== ExportResultCode.SUCCESS) {
      throw new Error(`cannot send to ${this.origin}: ${causeOf(error)}; ${this.accepted} spans were accepted before`);
    }
    this.accepted += spans.length;
  }

  close(): Promise<void> {
    diag.disable();
    return this.#exporter.shutdown();
  }

  #note(words: readonly string[]): void {
    const partial = /partial success/i.test(words[0] ?? '') ? parseObject(words[1] ?? '') : undefined;
    const rejected = Number(partial?.['rejectedSpans']) || 0;
    this.rejected += rejected;
    this.accepted -= rejected;
    const remark = partial ? asString(partial['errorMessage']) : words.join(' ');
    if (remark) this.remarks.add(partial ? `the endpoint says: ${remark}` : remark);
  }
}

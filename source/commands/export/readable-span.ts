import {SpanKind, SpanStatusCode, TraceFlags, type Attributes, type SpanContext} from '@opentelemetry/api';
import {millisToHrTime} from '@opentelemetry/core';
import {detectResources, envDetector, resourceFromAttributes, type Resource} from '@opentelemetry/resources';
import {type ReadableSpan} from '@opentelemetry/sdk-trace';
import {type Span} from '../../analysis/export/span.js';
import {safeText} from '../../base/text/terminal-text.js';

/** Back ends refuse a trace past a few megabytes. */
const LONGEST_TEXT = 16_000;

const resources = new Map<string, Resource>();
const resourceOf = (service: string): Resource =>
  resources.getOrInsertComputed(service, () =>
    resourceFromAttributes({'service.name': service}).merge(detectResources({detectors: [envDetector]})),
  );
const instrumentationScope = {name: 'observer-tui'};

const cut = (text: string): string =>
  safeText(text.slice(0, LONGEST_TEXT)) +
  (text.length > LONGEST_TEXT ? `… [${text.length - LONGEST_TEXT} more characters]` : '');

function attributeValue(value: unknown): Attributes[string] {
  if (typeof value === 'string') return cut(value);
  if (typeof value !== 'object') return value as Attributes[string];
  return JSON.stringify(value, (_, field: unknown) => (typeof field === 'string' ? cut(field) : field));
}

/** A finished span as the SDK would hand it to an exporter. A tracer would choose its own ids. */
export function readableSpan(span: Span, service: string): ReadableSpan {
  const contextOf = (spanId: string): SpanContext => ({traceId: span.traceId, spanId, traceFlags: TraceFlags.SAMPLED});
  const fields = Object.entries({...span.attributes, ...span.content}).filter(([, value]) => value !== undefined);
  return {
    name: cut(span.name),
    kind: span.isModelCall ? SpanKind.CLIENT : SpanKind.INTERNAL,
    spanContext: () => contextOf(span.spanId),
    parentSpanContext: span.parentId ? contextOf(span.parentId) : undefined,
    startTime: millisToHrTime(span.startedAt),
    endTime: millisToHrTime(span.endedAt),
    duration: millisToHrTime(span.endedAt - span.startedAt),
    status: {code: span.isError ? SpanStatusCode.ERROR : SpanStatusCode.UNSET},
    attributes: Object.fromEntries(fields.map(([name, value]) => [name, attributeValue(value)])),
    links: [],
    events: [],
    ended: true,
    resource: resourceOf(service),
    instrumentationScope,
    droppedAttributesCount: 0,
    droppedEventsCount: 0,
    droppedLinksCount: 0,
  };
}

import {afterEach, expect, test, vi} from 'vitest';
import {OtlpSender} from '../../source/commands/export/otlp-sender.js';

afterEach(() => void vi.unstubAllEnvs());

// Only the constructor runs here, so nothing is sent anywhere even if the check were lost.
test.each([
  ['', /set OTEL_EXPORTER_OTLP_ENDPOINT/],
  ['collector:4318', /not an http or https address/],
  ['not an address', /not an http or https address/],
])('the endpoint %j is refused, not replaced by a default', (endpoint, message) => {
  vi.stubEnv('OTEL_EXPORTER_OTLP_TRACES_ENDPOINT', '');
  vi.stubEnv('OTEL_EXPORTER_OTLP_ENDPOINT', endpoint);
  expect(() => new OtlpSender()).toThrow(message);
});

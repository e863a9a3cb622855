/** OpenTelemetry's name for each cloud, by the client's name for its route, the model's id or the response's id. */
const CLOUDS: ReadonlyArray<readonly [name: string, pattern: RegExp]> = [
  ['aws.bedrock', /bedrock|\banthropic\.claude|\bmsg_bdrk_/i],
  ['gcp.vertex_ai', /vertex|@\d{8}|\bmsg_vrtx_/i],
  ['azure.ai.inference', /foundry/i],
  ['azure.ai.openai', /azure/i],
];

const MAKERS: ReadonlyArray<readonly [name: string, pattern: RegExp]> = [
  ['anthropic', /claude/i],
  ['openai', /\b(?:gpt|codex|o\d)\b/i],
  ['deepseek', /deepseek/i],
  ['gcp.gemini', /gemini/i],
  ['moonshot_ai', /kimi|moonshot/i],
  ['z_ai', /\bglm/i],
  ['x_ai', /grok/i],
  ['mistral_ai', /stral/i],
  ['alibaba', /qwen/i],
  ['minimax', /minimax/i],
];

/** `gen_ai.provider.name`: the cloud that served the model, else its maker, else the route as the client names it. */
export function providerName(route: string | undefined, model = '', responseId = ''): string | undefined {
  const traces = `${route} ${model} ${responseId}`;
  const known = CLOUDS.find(([, pattern]) => pattern.test(traces)) ?? MAKERS.find(([, pattern]) => pattern.test(model));
  return known?.[0] ?? route;
}

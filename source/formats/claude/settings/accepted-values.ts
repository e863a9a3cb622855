// What Claude Code 2.1.361 demands of a settings file, found by running it on wrong values of each key. A key whose
// wrong value it passes over, such as `theme`, is left out, and so is any rule that was not confirmed.
import * as z from 'zod/mini';

const text = z.string();
const flag = z.boolean();
const texts = z.array(text);
const list = z.array(z.unknown());
const object = z.record(text, z.unknown());
const positive = z.number().check(z.positive());
const count = z.int().check(z.positive());
const disable = z.enum(['disable']);

type Shape = Record<string, z.ZodMiniType>;

/** Gives one rule to each of the keys, which are separated by white space. */
const each = (keys: string, rule: z.ZodMiniType): Shape =>
  Object.fromEntries(keys.split(/\s+/).map((key) => [key, rule]));

const withOptional = (optional: Shape, required: Shape = {}): z.ZodMiniObject =>
  z.object({...z.partial(z.object(optional)).shape, ...required});

const commandSetting = {type: z.enum(['command']), command: text};

/** The rule for each top-level key but `hooks`. One value that breaks its rule has the whole file refused. */
export const SETTING_RULES: ReadonlyMap<string, z.ZodMiniType> = new Map(
  Object.entries({
    ...each(
      `$schema advisorModel agent apiKeyHelper attributionProject autoMemoryDirectory awsAuthRefresh awsCredentialExport
      claudeMd customHeadersHelper downloadsMirrorUrl gcpAuthRefresh language minimumVersion model otelHeadersHelper
      outputStyle plansDirectory pluginTrustMessage processWrapper proxyAuthHelper prUrlTemplate requiredMaximumVersion
      requiredMinimumVersion timeFormat timeZone`,
      text,
    ),
    ...each(
      `agentPushNotifEnabled allowAllClaudeAiMcps allowClaudeInChromeWithManagedMcp allowManagedHooksOnly
      allowNestedModelAccessUnderForceLogin alwaysThinkingEnabled autoCompactEnabled autoDreamEnabled autoMemoryEnabled
      autoScrollEnabled bashEditDiffEnabled disableAllHooks disableReplyCheck emojiCompletionEnabled fastMode
      forceRemoteSettingsRefresh idleCompaction includeCoAuthoredBy includeGitInstructions inputNeededNotifEnabled
      precomputeCompactionEnabled prefersReducedMotion promptSuggestionEnabled respectGitignore respondToBashCommands
      showClearContextOnPlanAccept showMessageTimestamps showThinkingSummaries showTurnDuration spinnerTipsEnabled
      switchModelsOnFlag syntaxHighlightingDisabled terminalProgressBarEnabled terminalTitleFromRename
      todoFeatureEnabled verbose voiceEnabled wheelScrollAccelerationEnabled workflowKeywordTriggerEnabled
      wslInheritsWindowsSettings`,
      flag,
    ),
    ...each(
      `allowManagedMcpServersOnly allowManagedPermissionRulesOnly autoContinueAtUsageLimit
      channelsEnabled disableAgentView disableArtifact disableBundledSkills disableClaudeAiConnectors
      disableCommandPluginSources disableRemoteControl disableSideloadFlags disableSkillShellExecution
      disableWindowsBashCommandSplit disableWorkflows enableAllProjectMcpServers enableArtifact enableWorkflows
      enforceAvailableModels fastModePerSessionOptIn fileCheckpointingEnabled isolatePeerMachines remoteControlAtStartup
      skipAutoPermissionPrompt skipDangerousModePermissionPrompt skipWebFetchPreflight syncClaudeAiPlugins
      syncClaudeAiSkills useAutoModeDuringPlan`,
      z.nullable(flag),
    ),
    ...each(
      `allowedHttpHookUrls availableModels claudeMdExcludes companyAnnouncements fallbackModel httpHookAllowedEnvVars
      pluginSuggestionMarketplaces`,
      texts,
    ),
    ...each('enabledMcpjsonServers disabledMcpjsonServers forceLoginOrgUUID', z.union([text, texts])),
    ...each('allowedChannelPlugins sshConfigs', z.array(object)),
    ...each('allowedMarketplaces blockedMarketplaces strictKnownMarketplaces', z.nullable(z.array(object))),
    ...each('cleanupPeriodDays skillListingMaxDescChars', count),
    env: object,
    remote: withOptional({defaultEnvironmentId: text}),
    ...each('managedSourcesBehavior parentSettingsBehavior', z.enum(['first-wins', 'merge'])),
    attribution: z.union([flag, withOptional({commit: text, pr: text, sessionUrl: flag})]),
    autoMode: withOptional({...each('allow soft_deny hard_deny environment', texts), classifyAllShell: flag}),
    autoUpdatesChannel: z.enum(['latest', 'stable', 'rc']),
    daemonColdStart: z.enum(['transient', 'ask']),
    defaultShell: z.enum(['bash', 'powershell']),
    defaultView: z.enum(['chat', 'transcript']),
    desktopSessionCleanupPeriodDays: z.int().check(z.nonnegative()),
    disableAutoMode: z.nullable(disable),
    disableDeepLinkRegistration: z.nullable(z.union([flag, disable])),
    enabledPlugins: z.record(text, z.union([flag, texts])),
    feedbackDrafts: z.nullable(z.enum(['notify', 'quiet', 'off'])),
    feedbackSurveyRate: z.number().check(z.nonnegative(), z.lte(1)),
    fileSuggestion: z.object(commandSetting),
    modelOverrides: z.record(text, text),
    permissions: withOptional({
      ...each('allow ask deny', list),
      additionalDirectories: texts,
      defaultMode: z.enum(['acceptEdits', 'auto', 'bypassPermissions', 'default', 'dontAsk', 'manual', 'plan']),
      ...each('disableAutoMode disableBypassPermissionsMode', disable),
      ...each(
        'blockReadsOutsideWorkingDirectories blockWritesOutsideWorkingDirectories denyInsteadOfPrompting webFetchAllowRulesSkipAsk',
        flag,
      ),
    }),
    pluginConfigs: z.record(text, withOptional({options: object, mcpServers: object})),
    sandbox: withOptional({
      ...each(
        `allowAppleEvents allowManagedExcludedCommandsOnly allowNestedUserNamespaces allowNewRepositories
        allowUnsandboxedCommands autoAllowBashIfSandboxed enabled enableWeakerNestedSandbox enableWeakerNetworkIsolation
        failIfUnavailable`,
        flag,
      ),
      credentials: withOptional({
        ...each('awsPairs envVars files', list),
        allowPlaintextInject: flag,
        preset: z.enum(['standard', 'none']),
        sigv4: object,
      }),
      excludedCommands: texts,
      filesystem: withOptional({
        ...each('allowRead allowWrite denyRead denyWrite', texts),
        ...each('allowManagedReadPathsOnly disabled', flag),
        deny: list,
      }),
      ignoreViolations: object,
      network: withOptional({
        ...each('allowedDomains allowMachLookup allowUnixSockets deniedDomains trustGitOverSsh', texts),
        ...each('allowAllUnixSockets allowLocalBinding allowManagedDomainsOnly strictAllowlist', flag),
        ...each('httpProxyPort socksProxyPort', z.number()),
        allowLocalPorts: z.array(z.number()),
        tlsTerminate: object,
      }),
      ripgrep: withOptional({args: texts}, {command: text}),
    }),
    skillListingBudgetFraction: positive.check(z.lte(1)),
    skillOverrides: z.record(text, z.enum(['on', 'name-only', 'user-invocable-only', 'off'])),
    spinnerVerbs: z.object({mode: z.enum(['append', 'replace']), verbs: texts}),
    statusLine: withOptional({padding: z.number()}, commandSetting),
    tui: z.enum(['default', 'fullscreen']),
    voice: withOptional({enabled: flag, autoSubmit: flag, mode: z.enum(['hold', 'tap'])}),
    workflowSizeGuideline: z.enum(['unrestricted', 'small', 'medium', 'large']),
    worktree: withOptional({...each('sparsePaths symlinkDirectories', texts), baseRef: z.enum(['fresh', 'head'])}),
  }),
);

const anyHandler = {if: text, timeout: positive, statusMessage: text, once: flag};
const onFailure = z.enum(['continue', 'block']);
const handlerOf = (type: string, required: Shape, optional: Shape): z.ZodMiniObject =>
  withOptional({...anyHandler, ...optional}, {type: z.literal(type), ...required});

export const HANDLER_RULE = z.discriminatedUnion('type', [
  handlerOf(
    'command',
    {command: text},
    {args: texts, shell: z.enum(['bash', 'powershell']), onFailure, async: flag, asyncRewake: flag},
  ),
  handlerOf('prompt', {prompt: text}, {model: text, continueOnBlock: flag}),
  handlerOf('agent', {prompt: text}, {model: text}),
  handlerOf('http', {url: z.url()}, {onFailure, headers: z.record(text, text), allowedEnvVars: texts}),
  handlerOf('mcp_tool', {server: text, tool: text}, {input: object}),
]);

export const GROUP_RULE = withOptional({matcher: text}, {hooks: list});

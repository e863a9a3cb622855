export {hookRunsOf as mergeHookRuns} from './session-runs.js';

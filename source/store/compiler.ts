export {expectBriefWork} from './v8-flags.js';

export {usageSkimmer} from './usage-skimmer.js';

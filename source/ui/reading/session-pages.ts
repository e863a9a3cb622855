export {filesPage} from './files-page.js';
export {subagentTreePage} from './subagent-tree-page.js';
export {turnsPage} from '../usage/turns-page.js';

export {entriesBySession, problemWith} from './file-entries.js';
export {loadSessions} from './walk-sessions.js';

import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('episodes is not built yet'));

import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('export is not built yet'));

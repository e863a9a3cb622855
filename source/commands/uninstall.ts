import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('uninstall is not built yet'));

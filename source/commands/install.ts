import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('install is not built yet'));

import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('hooks is not built yet'));

import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('doctor is not built yet'));

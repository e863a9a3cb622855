import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('skills is not built yet'));

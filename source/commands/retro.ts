import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('retro is not built yet'));

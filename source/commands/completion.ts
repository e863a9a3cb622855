import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('completion is not built yet'));

import {type Command} from './command.js';

export const run: Command = () => Promise.reject(new Error('route is not built yet'));

// The entry of the copy that `install` registers. It is called like the full program: `<file> record [flags]`.
import {record} from './record.js';

void record(process.argv.slice(3));

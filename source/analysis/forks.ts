export {holdingsOf, type Holdings} from './forks/holdings.js';
export {findRelatives, fingerprintOf} from './forks/relatives.js';
export {settleForks, type Ceded, type Settlement} from './forks/settle.js';
export {shareOf} from './forks/share.js';

export {placeSession as placementOf} from './forks/place-session.js';

import {createHash} from 'node:crypto';

/**
 * Writes `index-key.txt`, a hash of all the code that these entries can reach. The index is named by it, so a change to
 * the screen or to a command keeps the index, and any change to what fills it starts a new one.
 */
export const indexKey = (entries) => ({
  name: 'index-key',
  generateBundle(_options, bundle) {
    const chunks = Object.values(bundle).filter(({isEntry, name}) => isEntry && entries.includes(name));
    const reached = new Set(chunks.map(({facadeModuleId}) => facadeModuleId));
    const sources = [];
    for (const id of reached) {
      const {code, importedIds = [], dynamicallyImportedIds = []} = this.getModuleInfo(id) ?? {};
      sources.push(code ?? '');
      for (const imported of [...importedIds, ...dynamicallyImportedIds]) reached.add(imported);
    }
    const source = createHash('sha256').update(sources.sort().join('\0')).digest('hex').slice(0, 12);
    this.emitFile({type: 'asset', fileName: 'index-key.txt', source});
  },
});

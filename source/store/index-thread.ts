export const isBuilt = false;

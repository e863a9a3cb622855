export const record = (_argv: readonly string[]): Promise<void> => Promise.reject(new Error('record is not built yet'));

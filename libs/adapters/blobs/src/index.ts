export * from './blob-store';
export * from './configured-store';
export * from './folder-blobs';
export * from './lasting-folder';
export * from './redis-blobs';

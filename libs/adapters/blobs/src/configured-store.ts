import { setting } from '@heldout/platform';
import type { LastingStore } from './blob-store';

/** The bucket that a fleet's settings name, if they do. Only then is the SDK loaded. */
export async function configuredStore(): Promise<LastingStore | undefined> {
  const url = setting('HELDOUT_S3_URL');
  if (url === undefined) return undefined;
  // The SDK's notice of what its later versions will need would land among the JSON lines of the log.
  process.env['AWS_SDK_JS_NODE_VERSION_SUPPORT_WARNING_DISABLED'] ??= 'true';
  const { S3Blobs } = await import('./s3-blobs');
  return new S3Blobs(url, { endpoint: setting('HELDOUT_S3_ENDPOINT'), region: setting('AWS_REGION') });
}

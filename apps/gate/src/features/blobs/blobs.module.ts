import { Module } from '@nestjs/common';
import { ArenasModule } from '../../arenas/arenas.module';
import { BlobCleaner } from './blob-cleaner';
import { DownloadsService } from './downloads.service';
import { UploadsService } from './uploads.service';

const PROVIDERS = [BlobCleaner, DownloadsService, UploadsService];

/** Strategies' binary and large files, on their way into the blob store and out of it. */
@Module({ imports: [ArenasModule], providers: PROVIDERS, exports: PROVIDERS })
export class BlobsModule {}

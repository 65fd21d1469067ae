import { Module } from '@nestjs/common';
import { ArenasModule } from '../../arenas/arenas.module';
import { TokensModule } from '../tokens/tokens.module';
import { Restores } from './restores';
import { ReviewsService } from './reviews.service';

const PROVIDERS = [Restores, ReviewsService];

@Module({ imports: [ArenasModule, TokensModule], providers: PROVIDERS, exports: PROVIDERS })
export class RestoresModule {}

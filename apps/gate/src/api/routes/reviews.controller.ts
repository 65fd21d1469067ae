import { Body, Controller, Param, Post } from '@nestjs/common';
import { Arena, type Caller, NewReview } from '@heldout/contracts';
import { ReviewsService } from '../../features/restores/reviews.service';
import { ArenaViews } from '../../views/arenas/arena-views';
import { CurrentCaller } from '../http/access.guard';
import { ADMINS, Route } from '../http/route';

@Controller('v1/arenas/:arena')
export class ReviewsController {
  constructor(
    private readonly reviews: ReviewsService,
    private readonly views: ArenaViews,
  ) {}

  @Post('review')
  @Route({
    summary: 'After a restore, charge it for its lost trials and open it',
    access: ADMINS,
    returns: Arena,
  })
  async review(
    @CurrentCaller() caller: Caller,
    @Param('arena') arena: string,
    @Body({ schema: NewReview }) body: NewReview,
  ): Promise<Arena> {
    await this.reviews.review(caller, arena, body);
    return this.views.get(caller, arena);
  }
}

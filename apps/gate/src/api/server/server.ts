import type { IncomingMessage } from 'node:http';
import { GateError, LIMITS } from '@heldout/contracts';
import { nestLogger, packageVersion } from '@heldout/platform';
import type { DynamicModule } from '@nestjs/common';
import { NestFactory } from '@nestjs/core';
import { FastifyAdapter, type NestFastifyApplication } from '@nestjs/platform-fastify';
import { DocumentBuilder, SwaggerModule } from '@nestjs/swagger';
import type { FastifyReply } from 'fastify';
import type { GateOptions } from '../../base/options';
import { Threads } from '../../base/threads/threads';
import { isHeavy } from '../../base/threads/weight';
import { setBodyDeadline } from '../http/body-deadline';
import { InputPipe } from '../http/input.pipe';
import { jsonInSlices } from '../http/json-in-slices';
import { ProblemFilter } from '../http/problems';
import { expandShortRoute } from './short-routes';

/** A PUT carries a file, which its route streams once the sender has passed the guard. */
const UNREAD = 'application/x-unread';
const UPLOADS = /\/(case-sets\/:name|blobs\/:hash)$/;

export async function createServer(
  module: DynamicModule,
  { log, shortRoutesArena }: GateOptions,
): Promise<NestFastifyApplication> {
  const problems = new ProblemFilter(log);
  const adapter = new FastifyAdapter({
    bodyLimit: LIMITS.bodyBytes,
    requestTimeout: LIMITS.uploadSeconds * 1000,
    // The gate ends its own waits and streams, and then serves what is in flight.
    return503OnClosing: false,
    routerOptions: { ignoreTrailingSlash: true, maxParamLength: 1000 },
    rewriteUrl: ({ url = '/' }: IncomingMessage) => expandShortRoute(url, shortRoutesArena),
    frameworkErrors: (error: Error, _request: unknown, reply: FastifyReply) => problems.send(error, reply),
  });
  const app = await NestFactory.create<NestFastifyApplication>(module, adapter, {
    logger: nestLogger(log),
    bodyParser: false,
    abortOnError: false,
  });

  const fastify = adapter.getInstance();
  fastify.removeAllContentTypeParsers();
  fastify.addContentTypeParser('*', { parseAs: 'buffer' }, (_request, bytes, parsed) => parsed(null, bytes));
  fastify.addContentTypeParser(UNREAD, (_request, _stream, parsed) => parsed(null));
  fastify.addHook('onRequest', (request, reply, next) => {
    reply.header('x-content-type-options', 'nosniff');
    setBodyDeadline(request.raw);
    // Every body is read as JSON, and Fastify would refuse a content type that is misspelt.
    delete request.headers['content-type'];
    if (UPLOADS.test(request.routeOptions.url ?? '')) request.headers['content-type'] = UNREAD;
    if (!request.url.includes('%00')) return next();
    problems.send(
      new GateError('MALFORMED_REQUEST', 'The address holds a NUL.', { hint: 'Remove "%00".' }),
      reply,
    );
  });
  fastify.addHook('preSerialization', async (_request, reply, payload) => {
    if (Array.isArray(payload) || !isHeavy(payload)) return payload;
    const text = await jsonInSlices(payload as object);
    reply.serializer(() => text);
    return payload;
  });

  app.useGlobalPipes(new InputPipe(app.get(Threads)));
  app.useGlobalFilters(problems);
  serveOpenApi(app);
  return app;
}

function serveOpenApi(app: NestFastifyApplication): void {
  const about = new DocumentBuilder()
    .setTitle('Heldout')
    .setDescription('Nothing counts until it beats the champion, by a margin, on cases it cannot see.')
    .setVersion(packageVersion())
    .setLicense('Apache-2.0', 'https://www.apache.org/licenses/LICENSE-2.0')
    .addBearerAuth({ type: 'http', scheme: 'bearer', bearerFormat: 'opaque' })
    .build();
  SwaggerModule.setup('docs', app, () => SwaggerModule.createDocument(app, about), {
    jsonDocumentUrl: 'openapi.json',
    raw: ['json'],
    customSiteTitle: 'Heldout API',
    // Swagger UI would otherwise send the document's address to an outside validator.
    swaggerOptions: { validatorUrl: null },
  });
}

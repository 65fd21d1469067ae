-- A strategy's binary and large files are in the blob store. These tables say who may read each, and what keeps it.

ALTER TABLE "proposals" ADD COLUMN "commit" TEXT;

ALTER TABLE "tokens" ADD COLUMN "quota_bytes" BIGINT;

CREATE TABLE "blobs" (
    "hash" TEXT NOT NULL,
    "bytes" BIGINT,
    "wanted_at" TIMESTAMPTZ(3) NOT NULL,
    "doomed_at" TIMESTAMPTZ(3),

    CONSTRAINT "blobs_pkey" PRIMARY KEY ("hash")
);

CREATE TABLE "uploads" (
    "id" TEXT NOT NULL,
    "hash" TEXT NOT NULL,
    "token_id" TEXT NOT NULL,
    "bytes" BIGINT NOT NULL,
    "is_complete" BOOLEAN NOT NULL DEFAULT false,
    "started_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "uploads_pkey" PRIMARY KEY ("id")
);

CREATE TABLE "blob_sightings" (
    "hash" TEXT NOT NULL,
    "arena" TEXT NOT NULL,

    CONSTRAINT "blob_sightings_pkey" PRIMARY KEY ("hash","arena")
);

CREATE TABLE "sweep_blobs" (
    "hash" TEXT NOT NULL,
    "run_id" TEXT NOT NULL,

    CONSTRAINT "sweep_blobs_pkey" PRIMARY KEY ("hash","run_id")
);

CREATE INDEX "uploads_hash_idx" ON "uploads"("hash");

CREATE INDEX "uploads_token_id_idx" ON "uploads"("token_id");

CREATE INDEX "sweep_blobs_run_id_idx" ON "sweep_blobs"("run_id");

ALTER TABLE "uploads" ADD CONSTRAINT "uploads_hash_fkey" FOREIGN KEY ("hash") REFERENCES "blobs"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "blob_sightings" ADD CONSTRAINT "blob_sightings_hash_fkey" FOREIGN KEY ("hash") REFERENCES "blobs"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "sweep_blobs" ADD CONSTRAINT "sweep_blobs_hash_fkey" FOREIGN KEY ("hash") REFERENCES "blobs"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "sweep_blobs" ADD CONSTRAINT "sweep_blobs_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

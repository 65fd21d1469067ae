CREATE TABLE "missed_calls" (
    "key" TEXT NOT NULL,
    "row_hash" TEXT NOT NULL,
    "is_own" BOOLEAN NOT NULL,
    "arena" TEXT NOT NULL,
    "run_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,

    CONSTRAINT "missed_calls_pkey" PRIMARY KEY ("key","row_hash","is_own","arena")
);

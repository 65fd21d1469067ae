CREATE TABLE "missed_calls" (
    "key" TEXT NOT NULL,
    "print" BIGINT NOT NULL,
    "is_own" BOOLEAN NOT NULL,
    "run_id" TEXT NOT NULL,
    "kind" TEXT NOT NULL,

    CONSTRAINT "missed_calls_pkey" PRIMARY KEY ("key","print","is_own")
);

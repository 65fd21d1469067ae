ALTER TABLE "proposals" ADD COLUMN "way" TEXT;

ALTER TABLE "runs" ADD COLUMN "first_attempt" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN "repeats" INTEGER NOT NULL DEFAULT 1;

ALTER TABLE "workers" ADD COLUMN "traits" JSONB NOT NULL DEFAULT '{}';

CREATE TABLE "kept_scores" (
    "arena" TEXT NOT NULL,
    "key" TEXT NOT NULL,
    "row_hash" TEXT NOT NULL,
    "scores" TEXT NOT NULL,

    CONSTRAINT "kept_scores_pkey" PRIMARY KEY ("arena","key","row_hash")
);

-- The run that sets an arena's caps is no trial, as a sweep is none.

CREATE OR REPLACE FUNCTION heldout_check_run() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'UPDATE' THEN
    PERFORM heldout_require(
      (NEW.kind, NEW.seed, NEW.registration_hash, NEW.strategy_ids, NEW.config, NEW.repeats)
        IS NOT DISTINCT FROM (OLD.kind, OLD.seed, OLD.registration_hash, OLD.strategy_ids, OLD.config, OLD.repeats),
      'a run keeps the plan that it began with');
    PERFORM heldout_require(OLD.ended_at IS NULL, 'a run that has ended stays ended');
  ELSIF NEW.kind NOT IN ('sweep', 'caps') THEN
    PERFORM heldout_require(
      (SELECT kind = 'registration' AND arena = NEW.arena AND body::jsonb ->> 'seedHash' = heldout_sha256(NEW.seed)
         FROM entries WHERE hash = NEW.registration_hash),
      'a trial needs a registration of its seed');
  END IF;
  RETURN NEW;
END $$;

-- A scored trial that goes back takes out the results that hold reused scores, and those that it never counted.

CREATE OR REPLACE FUNCTION heldout_check_result() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_OP = 'INSERT' THEN
    PERFORM heldout_require(
      (SELECT ended_at IS NULL FROM runs WHERE id = NEW.run_id),
      'a result needs a registered trial, or a sweep, that has not ended');
    RETURN NEW;
  END IF;
  PERFORM heldout_require(
    (SELECT ended_at IS NOT NULL
         OR status = 'scored' AND (OLD.first_case >= counted_cases OR strpos(OLD.sheet, '"isReused":true') > 0)
       FROM runs WHERE id = OLD.run_id),
    'a result is kept until its run ends');
  RETURN OLD;
END $$;

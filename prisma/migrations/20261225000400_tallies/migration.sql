-- CreateTable
CREATE TABLE "tallies" (
    "arena" TEXT NOT NULL,
    "subject" TEXT NOT NULL,
    "first" TEXT NOT NULL,
    "second" TEXT NOT NULL,
    "hidden" BOOLEAN NOT NULL,
    "count" INTEGER NOT NULL,

    CONSTRAINT "tallies_pkey" PRIMARY KEY ("arena","subject","first","second","hidden")
);

-- CreateIndex
CREATE INDEX "audits_arena_model_idx" ON "audits"("arena", "model");

-- So that counting an arena's verdicts takes no longer as they grow. A trigger also counts for a gate of an earlier release.

CREATE FUNCTION heldout_count(text, text, text, text, boolean) RETURNS void LANGUAGE sql AS $$
  INSERT INTO tallies VALUES ($1, $2, $3, $4, $5, 1)
  ON CONFLICT (arena, subject, first, second, hidden) DO UPDATE SET count = tallies.count + 1
$$;

CREATE FUNCTION heldout_tally() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  IF TG_TABLE_NAME = 'receipts' THEN
    PERFORM heldout_count(NEW.arena, 'receipts', NEW.verdict, NEW.reason, NEW.hidden);
  ELSE
    PERFORM heldout_count(NEW.arena, 'audits', NEW.computed, NEW.model, false);
  END IF;
  RETURN NULL;
END $$;

CREATE TRIGGER tally AFTER INSERT ON receipts FOR EACH ROW EXECUTE FUNCTION heldout_tally();
CREATE TRIGGER tally AFTER INSERT ON audits FOR EACH ROW EXECUTE FUNCTION heldout_tally();

INSERT INTO tallies
SELECT arena, 'receipts', verdict, reason, hidden, count(*) FROM receipts GROUP BY arena, verdict, reason, hidden
UNION ALL
SELECT arena, 'audits', computed, model, false, count(*) FROM audits GROUP BY arena, computed, model;

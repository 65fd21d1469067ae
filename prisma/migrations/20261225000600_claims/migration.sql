-- AlterTable
ALTER TABLE "proposals" ADD COLUMN     "claim_id" TEXT;

-- CreateTable
CREATE TABLE "claims" (
    "id" TEXT NOT NULL,
    "number" BIGSERIAL NOT NULL,
    "arena" TEXT NOT NULL,
    "owner_id" TEXT NOT NULL,
    "name" TEXT,
    "comparison" TEXT NOT NULL,
    "replicates" TEXT,
    "status" TEXT NOT NULL,
    "holder" TEXT,
    "cause" TEXT,
    "plan" TEXT,
    "pilot_id" TEXT,
    "proposal_id" TEXT,

    CONSTRAINT "claims_pkey" PRIMARY KEY ("id")
);

-- CreateTable
CREATE TABLE "claim_steps" (
    "hash" TEXT NOT NULL,
    "claim_id" TEXT NOT NULL,
    "arena" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "kind" TEXT NOT NULL,
    "role" TEXT NOT NULL,

    CONSTRAINT "claim_steps_pkey" PRIMARY KEY ("hash")
);

-- CreateIndex
CREATE INDEX "claims_arena_number_idx" ON "claims"("arena", "number");

-- CreateIndex
CREATE INDEX "claims_arena_comparison_number_idx" ON "claims"("arena", "comparison", "number");

-- CreateIndex
CREATE INDEX "claims_arena_holder_number_idx" ON "claims"("arena", "holder", "number");

-- CreateIndex
CREATE INDEX "claims_status_arena_idx" ON "claims"("status", "arena");

-- CreateIndex
CREATE INDEX "claim_steps_claim_id_seq_idx" ON "claim_steps"("claim_id", "seq");

-- CreateIndex
CREATE INDEX "claim_steps_arena_role_seq_idx" ON "claim_steps"("arena", "role", "seq");

-- AddForeignKey
ALTER TABLE "claim_steps" ADD CONSTRAINT "claim_steps_hash_fkey" FOREIGN KEY ("hash") REFERENCES "entries"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- A claim's entries come in the order of its process. Entries are append-only, so none can be changed afterwards.

CREATE FUNCTION heldout_claim_body(claim text, wanted text) RETURNS jsonb LANGUAGE sql STABLE AS $$
  SELECT body::jsonb FROM claim_steps JOIN entries USING (hash)
   WHERE claim_id = claim AND claim_steps.kind = wanted ORDER BY claim_steps.seq DESC LIMIT 1
$$;

CREATE FUNCTION heldout_take_claim_step() RETURNS trigger LANGUAGE plpgsql AS $$
DECLARE
  said jsonb := NEW.body::jsonb;
  claim text := CASE NEW.kind WHEN 'claim' THEN NEW.hash ELSE said ->> 'claim' END;
  begun jsonb;
  design jsonb;
  done text[];
BEGIN
  IF NEW.kind IN ('verdict', 'abandonment') THEN
    begun := (SELECT body::jsonb FROM entries WHERE hash = said ->> 'registration');
    PERFORM heldout_require(claim IS NOT DISTINCT FROM begun ->> 'claim', 'a trial ends under the claim that it began under');
    IF claim IS NULL THEN RETURN NULL; END IF;
    PERFORM heldout_require(said ->> 'verdict' IS DISTINCT FROM 'promoted', 'a claim cannot promote');
  ELSIF NEW.kind = 'registration' AND claim IS NULL AND coalesce(said ->> 'purpose', '') NOT IN ('claim', 'replication') THEN
    RETURN NULL;
  END IF;

  IF NEW.kind <> 'claim' THEN
    done := ARRAY(SELECT kind FROM claim_steps WHERE claim_id = claim AND arena = NEW.arena);
    PERFORM heldout_require('claim' = ANY (done), 'a step needs an earlier registration of its claim');
    PERFORM heldout_require('withdrawal' <> ALL (done), 'a claim that was withdrawn stays so');
  END IF;

  CASE NEW.kind
    WHEN 'forecast' THEN
      PERFORM heldout_require('registration' <> ALL (done), 'a forecast must come before the run');
    WHEN 'design' THEN
      PERFORM heldout_require('design' <> ALL (done), 'a claim keeps its design');
    WHEN 'registration' THEN
      design := heldout_claim_body(claim, 'design');
      PERFORM heldout_require(design -> 'blockers' = '[]', 'a run needs a design that passed its check');
      PERFORM heldout_require(
        (SELECT said -> 'question' = first -> 'question' AND (said -> 'sides') - 'placebo' = first -> 'sides'
           FROM heldout_claim_body(claim, 'claim') AS first) AND said -> 'alpha' = design -> 'alpha',
        'a run must test what its claim registered');
      PERFORM heldout_require(
        'registration' <> ALL (done) OR 'challenge' = ANY (done) AND said ->> 'purpose' = 'replication',
        'a claim is run once, and replicated only after its challenge');
    WHEN 'analysis' THEN
      PERFORM heldout_require('verdict' = ANY (done) AND 'analysis' <> ALL (done), 'a verdict has one analysis, which follows it');
    WHEN 'objection', 'challenge', 'resolution' THEN
      PERFORM heldout_require('analysis' = ANY (done), 'a challenge follows the analysis');
      PERFORM heldout_require(NEW.kind <> 'objection' OR said #>> '{test,kind}' IS NOT NULL, 'an objection needs a test that would settle it');
    WHEN 'review' THEN
      PERFORM heldout_require('challenge' = ANY (done), 'a review follows the challenge');
      PERFORM heldout_require(said ->> 'standing' = 'held' OR NOT EXISTS (
        SELECT hash FROM claim_steps JOIN entries USING (hash)
         WHERE claim_id = claim AND claim_steps.kind = 'objection' AND body::jsonb ->> 'severity' = 'critical'
        EXCEPT
        SELECT body::jsonb ->> 'objection' FROM claim_steps JOIN entries USING (hash)
         WHERE claim_id = claim AND claim_steps.kind = 'resolution'), 'an open critical objection holds a claim back');
    WHEN 'withdrawal' THEN
      PERFORM heldout_require('verdict' <> ALL (done), 'a claim with a verdict cannot be withdrawn');
    ELSE NULL;
  END CASE;

  INSERT INTO claim_steps VALUES (NEW.hash, claim, NEW.arena, NEW.seq, NEW.kind, coalesce(begun, said) ->> 'role');
  RETURN NULL;
END $$;

CREATE TRIGGER take_claim_step AFTER INSERT ON entries FOR EACH ROW
WHEN (NEW.kind IN ('claim', 'forecast', 'design', 'registration', 'verdict', 'abandonment', 'analysis', 'objection',
                   'challenge', 'resolution', 'review', 'withdrawal'))
EXECUTE FUNCTION heldout_take_claim_step();

CREATE FUNCTION heldout_check_claim_step() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM heldout_require(pg_trigger_depth() > 1, 'a step comes only from its entry');
  RETURN NEW;
END $$;

CREATE TRIGGER check_claim_step BEFORE INSERT ON claim_steps FOR EACH ROW EXECUTE FUNCTION heldout_check_claim_step();
CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON claim_steps EXECUTE FUNCTION heldout_refuse_change();

-- AlterTable
ALTER TABLE "arenas" ADD COLUMN     "frontier_seq" INTEGER NOT NULL DEFAULT 0;

-- AlterTable
ALTER TABLE "runs" ADD COLUMN     "frontier" BOOLEAN NOT NULL DEFAULT false;

-- CreateTable
CREATE TABLE "placings" (
    "receipt_id" TEXT NOT NULL,
    "arena" TEXT NOT NULL,
    "seq" INTEGER NOT NULL,
    "strategy_id" TEXT NOT NULL,
    "scores" TEXT,
    "is_member" BOOLEAN NOT NULL,

    CONSTRAINT "placings_pkey" PRIMARY KEY ("receipt_id")
);

-- CreateTable
CREATE TABLE "artifacts" (
    "hash" TEXT NOT NULL,
    "content" BYTEA NOT NULL,

    CONSTRAINT "artifacts_pkey" PRIMARY KEY ("hash")
);

-- CreateTable
CREATE TABLE "artifact_uses" (
    "hash" TEXT NOT NULL,
    "run_id" TEXT NOT NULL,

    CONSTRAINT "artifact_uses_pkey" PRIMARY KEY ("hash","run_id")
);

-- CreateIndex
CREATE INDEX "placings_arena_is_member_seq_idx" ON "placings"("arena", "is_member", "seq");

-- CreateIndex
CREATE INDEX "placings_arena_strategy_id_seq_idx" ON "placings"("arena", "strategy_id", "seq");

-- CreateIndex
CREATE INDEX "artifact_uses_run_id_idx" ON "artifact_uses"("run_id");

-- AddForeignKey
ALTER TABLE "placings" ADD CONSTRAINT "placings_receipt_id_fkey" FOREIGN KEY ("receipt_id") REFERENCES "receipts"("id") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "artifact_uses" ADD CONSTRAINT "artifact_uses_hash_fkey" FOREIGN KEY ("hash") REFERENCES "artifacts"("hash") ON DELETE RESTRICT ON UPDATE CASCADE;

-- AddForeignKey
ALTER TABLE "artifact_uses" ADD CONSTRAINT "artifact_uses_run_id_fkey" FOREIGN KEY ("run_id") REFERENCES "runs"("id") ON DELETE CASCADE ON UPDATE CASCADE;

-- An artifact is what its hash says, and a place on a frontier has a verdict behind it.

ALTER TABLE artifacts ADD CONSTRAINT hash_is_of_content CHECK (hash = encode(sha256(content), 'hex'));

CREATE FUNCTION heldout_check_placing() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM heldout_require(
    (SELECT (entries.arena, seq, body::jsonb #>> '{sides,challenger}') = (NEW.arena, NEW.seq, NEW.strategy_id)
            AND (verdict = 'frontier' OR NOT NEW.is_member)
            AND (NEW.scores IS NULL OR NEW.scores::jsonb = details::jsonb #> '{means,challenger}')
       FROM entries JOIN receipts ON id = hash WHERE hash = NEW.receipt_id),
    'a placing needs a verdict that gave it');
  RETURN NEW;
END $$;

CREATE TRIGGER check_placing BEFORE INSERT OR UPDATE ON placings FOR EACH ROW EXECUTE FUNCTION heldout_check_placing();
CREATE TRIGGER append_only BEFORE DELETE OR TRUNCATE ON placings EXECUTE FUNCTION heldout_refuse_change();

CREATE TABLE "teams" (
    "name" TEXT NOT NULL,
    "quota_trials" INTEGER,
    "quota_cases" BIGINT,
    "quota_bytes" BIGINT,
    "created_at" TIMESTAMPTZ(3) NOT NULL DEFAULT CURRENT_TIMESTAMP,

    CONSTRAINT "teams_pkey" PRIMARY KEY ("name")
);

INSERT INTO teams (name) VALUES ('default');

ALTER TABLE "tokens" ADD COLUMN "team" TEXT NOT NULL DEFAULT 'default',
ADD COLUMN "is_shut" BOOLEAN NOT NULL DEFAULT false,
ADD CONSTRAINT "tokens_team_fkey" FOREIGN KEY ("team") REFERENCES "teams"("name") ON DELETE RESTRICT ON UPDATE CASCADE;

ALTER TABLE "workers" DROP CONSTRAINT "workers_pkey",
ADD COLUMN "space" TEXT NOT NULL DEFAULT 'common',
ADD CONSTRAINT "workers_pkey" PRIMARY KEY ("space", "id");

CREATE TABLE "installation" (
    "id" TEXT NOT NULL,
    "written_by" TEXT NOT NULL,
    "backup_at" TIMESTAMPTZ(3),
    "event_floor" BIGINT NOT NULL DEFAULT 0,

    CONSTRAINT "installation_pkey" PRIMARY KEY ("id")
);

ALTER TABLE "arenas" ADD COLUMN "shut_seq" INTEGER;

-- A second audit takes the place of the first in the counts.

ALTER TABLE "audits" ADD COLUMN "is_second" BOOLEAN NOT NULL DEFAULT false;
DROP INDEX "audits_receipt_id_auditor_id_key";
CREATE UNIQUE INDEX "audits_receipt_id_auditor_id_is_second_key" ON "audits"("receipt_id", "auditor_id", "is_second");

CREATE FUNCTION heldout_complete_audit() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  PERFORM heldout_require(
    (SELECT model = 'absent' AND computed = NEW.computed AND NEW.model <> 'absent'
       FROM audits WHERE receipt_id = NEW.receipt_id AND auditor_id = NEW.auditor_id AND NOT is_second),
    'a second audit only adds the opinion that the first lacked');
  UPDATE tallies SET count = count - 1
   WHERE (arena, subject, first, second) = (NEW.arena, 'audits', NEW.computed, 'absent');
  RETURN NEW;
END $$;

CREATE TRIGGER complete_audit BEFORE INSERT ON audits FOR EACH ROW WHEN (NEW.is_second)
EXECUTE FUNCTION heldout_complete_audit();

ALTER TABLE "runs" ADD COLUMN "passes" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN "charged_runs" INTEGER NOT NULL DEFAULT 1,
ADD COLUMN "early_ms_per_case" DOUBLE PRECISION;

-- Events are numbered within their team, under the lock that orders them. The default team's keep the ids that they had.

ALTER TABLE "events" ADD COLUMN "team" TEXT NOT NULL DEFAULT 'default',
ADD COLUMN "number" BIGINT NOT NULL DEFAULT 0;
UPDATE events SET number = id;
CREATE UNIQUE INDEX "events_team_number_key" ON "events"("team", "number");

CREATE FUNCTION heldout_number_event() RETURNS trigger LANGUAGE plpgsql AS $$
BEGIN
  NEW.number := 1 + greatest((SELECT max(number) FROM events WHERE team = NEW.team), (SELECT max(event_floor) FROM installation), 0);
  RETURN NEW;
END $$;

CREATE TRIGGER number_event BEFORE INSERT ON events FOR EACH ROW EXECUTE FUNCTION heldout_number_event();

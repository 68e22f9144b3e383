package compat_test

import (
	"fmt"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/report"
)

// harmless holds a migration on each line. Between them they use each kind of statement that may be compatible.
const harmless = `BEGIN TRANSACTION; SET LOCAL lock_timeout = '2s'; LOCK TABLE users IN SHARE MODE; COMMIT
PRAGMA foreign_keys = OFF; ANALYZE users; VACUUM FULL; REINDEX TABLE users
COMMENT ON COLUMN users.age IS 'years'
CREATE INDEX CONCURRENTLY IF NOT EXISTS i ON users USING btree (lower(name) DESC NULLS LAST) INCLUDE (age) WHERE age > 1
DROP INDEX IF EXISTS by_age
ALTER INDEX by_age RENAME TO fast
ALTER TABLE ONLY users ADD COLUMN IF NOT EXISTS seen timestamp(3) with time zone NOT NULL DEFAULT now()
ALTER TABLE users ADD tags text[] DEFAULT ARRAY['a']::text[], ADD pet int REFERENCES pets (id) ON DELETE SET NULL
ALTER TABLE users ADD n int unsigned COMMENT 'a' AFTER age, ADD KEY k (n), ALGORITHM = INPLACE
ALTER TABLE users ALTER age TYPE integer, VALIDATE CONSTRAINT c
ALTER TABLE users MODIFY age int COMMENT 'years'
CREATE TABLE IF NOT EXISTS users (id int)
CREATE TABLE t (id bigint GENERATED ALWAYS AS IDENTITY, a text CHECK (a <> ''), CONSTRAINT k PRIMARY KEY (id))
CREATE TABLE t (id int AUTO_INCREMENT, a enum('x', 'y'), UNIQUE KEY k (a)) ENGINE = InnoDB DEFAULT CHARSET = utf8mb4
CREATE TABLE [t] ([id] int IDENTITY(1, 1), [a] nvarchar(max), PRIMARY KEY CLUSTERED ([id] ASC)) ON [PRIMARY]
CREATE TEMP TABLE t AS SELECT id, count(*) FROM users GROUP BY id; DROP TABLE t CASCADE
CREATE TABLE t (a int); CREATE UNIQUE INDEX u ON t (a); UPDATE t SET a = 1 WHERE a IS NULL; DELETE FROM t; TRUNCATE t
CREATE TABLE t (a int); ALTER TABLE t RENAME a TO b, DROP CONSTRAINT k, ENABLE ROW LEVEL SECURITY; RENAME TABLE t TO u
CREATE TABLE t (a int); CREATE TRIGGER g BEFORE UPDATE ON t FOR EACH ROW EXECUTE FUNCTION touch()
CREATE TABLE t (a int); CREATE POLICY p ON t FOR SELECT USING (a = 1); REVOKE ALL ON t FROM guest
CREATE VIEW v AS WITH w AS (SELECT * FROM users) SELECT w.id AS n FROM w LEFT JOIN users u ON u.id = w.id ORDER BY 1
CREATE MATERIALIZED VIEW v AS SELECT CASE WHEN age BETWEEN 1 AND 2 THEN 'a' ELSE CAST(age AS text) END FROM users
CREATE FUNCTION f(a int, text) RETURNS int LANGUAGE sql IMMUTABLE AS 'SELECT 1'
CREATE TYPE mood AS ENUM ('a', 'b'); CREATE DOMAIN d AS int CHECK (VALUE > 0); CREATE SEQUENCE s START WITH 5
CREATE SCHEMA audit; CREATE EXTENSION IF NOT EXISTS pgcrypto; GRANT SELECT, INSERT ON users TO reader
INSERT INTO users (id, name) VALUES (1, 'a'), (2, DEFAULT) ON CONFLICT (id) DO NOTHING
INSERT OR IGNORE INTO users SELECT * FROM users WHERE NOT EXISTS (SELECT 1 FROM users WHERE id IN (1, 2)) LIMIT 1`

// verdictsOf judges each text as the second migration of a series of its own.
func verdictsOf(t *testing.T, texts []string) map[string]report.Compatibility {
	t.Helper()
	base, added := files{}, files{}
	for i, text := range texts {
		base[fmt.Sprintf("%d/1.sql", i)] = firstMigration
		added[fmt.Sprintf("%d/2.sql", i)] = text
	}
	verdicts := map[string]report.Compatibility{}
	contracts := compare(t, base, with(base, added))
	if len(contracts) != len(texts) {
		t.Fatalf("%d of %d texts were judged", len(contracts), len(texts))
	}
	for _, c := range contracts {
		verdicts[added[c.Path]] = c.Verdict
	}
	return verdicts
}

func TestHarmlessStatementsAreCompatible(t *testing.T) {
	for text, verdict := range verdictsOf(t, strings.Split(harmless, "\n")) {
		if verdict != report.Compatible {
			t.Errorf("%s is %s", text, verdict)
		}
	}
}

// One unknown word can be an alias, and two a column with its type. So words come in fours, and other things alone.
//
// Verifies: REQ-CONTRACTS
func TestAStatementWithUnknownTokensIsNeverCompatible(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	others := []string{"${x}", "{{x}}", "@x", "§", "/*! x */", "\\x", "DROP TABLE users", "EXEC wipe 1"}
	var texts []string
	for line := range strings.SplitSeq(harmless, "\n") {
		tokens := regexp.MustCompile(`'[^']*'|\[\w*\]|\w+|::|<>|\S`).FindAllString(line, -1)
		for at := range len(tokens) + 1 {
			words := fmt.Sprintf("x%d y%d z%d w%d", random.Int(), random.Int(), random.Int(), random.Int())
			for _, inserted := range []string{words, others[random.IntN(len(others))]} {
				texts = append(texts, strings.Join(slices.Insert(slices.Clone(tokens), at, inserted), " "))
			}
		}
	}
	for text, verdict := range verdictsOf(t, texts) {
		if verdict == report.Compatible || verdict == report.PotentiallyBreaking {
			t.Errorf("%s is %s", text, verdict)
		}
	}
}

func TestAStatementPastTheLimitsIsUnknown(t *testing.T) {
	deep := "SELECT " + strings.Repeat("(", 100_000) + "1" + strings.Repeat(")", 100_000)
	retried := "SELECT " + strings.Repeat("((SELECT ", 40) + "1 x y" + strings.Repeat("))", 40)
	for text, verdict := range verdictsOf(t, []string{deep, retried}) {
		if verdict != report.CompatibilityUnknown {
			t.Errorf("%.40s is %s", text, verdict)
		}
	}
}

// FuzzMigration asks that no text crashes a replay, and that none hides a statement before it.
func FuzzMigration(f *testing.F) {
	for line := range strings.SplitSeq(harmless, "\n") {
		f.Add(line)
	}
	f.Fuzz(func(t *testing.T, text string) {
		for _, verdict := range verdictsOf(t, []string{"ALTER TABLE users DROP age;\n" + text}) {
			if verdict == report.Compatible {
				t.Errorf("it is %s", verdict)
			}
		}
		compare(t, files{"schema.sql": firstMigration}, files{"schema.sql": firstMigration + text})
	})
}

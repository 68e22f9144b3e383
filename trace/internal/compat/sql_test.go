package compat_test

import (
	"strings"
	"testing"
)

const firstMigration = `CREATE TABLE public.Users (
  id serial PRIMARY KEY,
  name character varying(20) NOT NULL DEFAULT 'a;b', -- shown
  key text,
  age int
);
CREATE INDEX by_age ON Users (age);
`

// Verifies: REQ-CONTRACTS
func TestANewMigration(t *testing.T) {
	base := files{"db/9_users.sql": firstMigration}
	for statements, want := range map[string]string{
		"BEGIN; CREATE INDEX CONCURRENTLY i ON users (name); COMMENT ON TABLE users IS 'DROP TABLE users;'; COMMIT;": "",
		"/* DROP TABLE users; */ ALTER TABLE users ALTER age TYPE integer":                                           "",
		"CREATE TABLE IF NOT EXISTS users (id int)":                                                                  "",
		"DROP INDEX IF EXISTS by_age":                                                                                "",
		"CREATE INDEX i ON users (age)\nDROP TABLE users":                                                            "breaking table-dropped Users",
		"DROP INDEX made_elsewhere":                                                                                  "maybe constraint-dropped",
		"INSERT INTO users VALUES " + strings.Repeat("(1, 'a'), ", 50) + "(2, 'b') ON CONFLICT DO UPDATE SET age = 1; DROP VIEW v": "breaking object-dropped | maybe rows-changed Users",
		"CREATE TABLE t (a int); DROP TABLE t": "",

		"ALTER TABLE users ADD COLUMN bio text, ADD n int NOT NULL DEFAULT 0":                         "compatible column-added Users",
		"ALTER TABLE [dbo].[Users] ADD [bio] nvarchar(9) NULL\nGO\n":                                  "compatible column-added Users",
		"ALTER TABLE `users` ADD `bio` text COMMENT 'it\\'s' AFTER `age`, ADD KEY k (`bio`(9))":       "compatible column-added Users",
		"CREATE TABLE pets (id int); ALTER TABLE pets ADD o int NOT NULL, ADD UNIQUE (o)":             "compatible table-added pets",
		"-- +goose Up\nALTER TABLE users ADD bio text;\n-- +goose Down\nALTER TABLE users DROP bio;":  "compatible column-added Users",
		"CREATE FUNCTION f() RETURNS void AS $body$ BEGIN; DROP TABLE users; END $body$ LANGUAGE sql": "compatible object-added",

		"ALTER TABLE users ALTER COLUMN name TYPE varchar(40)":      "maybe column-type-changed Users",
		"ALTER TABLE users ALTER name DROP NOT NULL":                "maybe column-became-nullable Users",
		"CREATE UNIQUE INDEX u ON users (name)":                     "maybe constraint-added Users",
		"ALTER TABLE users ADD CONSTRAINT c CHECK (age > 0)":        "maybe constraint-added Users",
		"ALTER TABLE users DROP CONSTRAINT c":                       "maybe constraint-dropped Users",
		"DELETE FROM users":                                         "maybe rows-changed Users",
		"ALTER TABLE users DROP age, ADD age int":                   "maybe column-recreated Users",
		"ALTER TYPE mood ADD VALUE 'sad'":                           "maybe enum-value-added",
		"DROP TABLE IF EXISTS users CASCADE":                        "breaking table-dropped Users",
		"ALTER TABLE users RENAME TO people":                        "breaking table-renamed people",
		"RENAME TABLE users TO people":                              "breaking table-renamed people",
		"alter table users drop column key":                         "breaking column-dropped Users",
		"ALTER TABLE made_elsewhere DROP COLUMN x":                  "breaking column-dropped made_elsewhere",
		"ALTER TABLE users RENAME COLUMN age TO years":              "breaking column-renamed Users",
		"ALTER TABLE users CHANGE age years int":                    "breaking column-renamed Users",
		"ALTER TABLE users ALTER age TYPE text USING age::text":     "breaking column-type-changed Users",
		"ALTER TABLE users MODIFY age int NOT NULL":                 "breaking column-became-not-null Users",
		"ALTER TABLE users ADD COLUMN IF NOT EXISTS n int NOT NULL": "breaking not-null-column-added Users",
		"ALTER TABLE users ALTER name DROP DEFAULT":                 "breaking default-changed Users",
		"DROP VIEW adults":                                          "breaking object-dropped",
		"CREATE TABLE n (id serial PRIMARY KEY, name varchar(20) NOT NULL DEFAULT 'a;b', key text); INSERT INTO n SELECT id, name, key FROM users; DROP TABLE users; ALTER TABLE n RENAME TO Users": "breaking column-dropped Users | maybe table-recreated Users",

		"DO $$ BEGIN ALTER TABLE users DROP age; END $$":                              "unknown not-modelled",
		"ALTER TABLE users ENABLE ROW LEVEL SECURITY":                                 "unknown not-modelled Users",
		"CREATE TRIGGER t AFTER INSERT ON users BEGIN DELETE FROM users; END; VACUUM": "unknown not-modelled Users",
		"/*!50100 DROP TABLE users */":                                                "unknown not-modelled",
		"SET search_path TO other":                                                    "unknown not-modelled",
		"ALTER TABLE users ADD note text DEFAULT 'open":                               "unknown unreadable",
	} {
		t.Run(statements, func(t *testing.T) { expect(t, compare(t, base, with(base, files{"db/10_next.sql": statements})), want) })
	}
}

func TestMigrationsOfOneChangeMayAlterTheirOwnTables(t *testing.T) {
	expect(t, compare(t, files{}, files{
		"migrations/1_a/up.sql": "CREATE TABLE t (a int);", "migrations/1_a/down.sql": "DROP TABLE t;", "migrations/2_b/up.sql": "ALTER TABLE t DROP a, ADD b int NOT NULL;",
	}), "compatible rollback | compatible table-added t")
}

func TestAMigrationIsNoRollbackForEndingInDown(t *testing.T) {
	expect(t, compare(t, files{}, files{"migrations/1_drill_down.sql": "DROP TABLE t;"}), "breaking table-dropped t")
}

func TestAnEditedSchemaOrMigration(t *testing.T) {
	expectEdits(t, files{"schema.sql": firstMigration}, []edit{
		{"a comment and a synonym", "character varying(20) NOT NULL DEFAULT 'a;b', -- shown", "VARCHAR (20) not null default 'a;b',", ""},
		{"an index", "(age)", "(age, name)", ""},
		{"a new column", "age int", "age int, bio text", "compatible column-added Users"},
		{"a column goes", "  key text,\n", "", "breaking column-dropped Users"},
		{"a name in quotes", "age int", `"Age" int`, "breaking column-dropped Users | compatible column-added Users"},
		{"a name in capitals", "age int", "AGE int", "unknown dialects-differ Users"},
		{"a temporary table", "CREATE TABLE", "CREATE TEMP TABLE", "unknown not-modelled Users"},
		{"a clause that is not read", "age int", "age int, bio text INVISIBLE", "compatible column-added Users | unknown not-modelled Users"},
		{"a table as a dump has it", "(age);", "(age); DROP TABLE IF EXISTS t; CREATE TABLE t (a int NOT NULL);", "compatible table-added t | maybe table-recreated t"},
		{"a collation", "key text", "key text COLLATE nocase", "unknown not-modelled Users"},
	})
	base := files{"migrations/1.sql": firstMigration}
	expectEdits(t, base, []edit{{"one that has run", "age int", "age int, bio text", "compatible column-added Users | maybe migration-edited"}})
	expect(t, compare(t, base, files{}), "unknown migration-removed")
	if got := compare(t, files{"queries.sql": "SELECT 1;"}, files{"queries.sql": "UPDATE t SET created = 2;"}); len(got) > 0 {
		t.Errorf("queries are no contract, got %+v", got)
	}
}

func TestAnEditToARepeatableMigration(t *testing.T) {
	expectEdits(t, files{"R__a.sql": "ALTER TABLE t ADD IF NOT EXISTS a int; DO $$ BEGIN END $$;"}, []edit{
		{"what is not read stays", "a int", "a int, ADD b int", "compatible column-added t"},
		{"a column that neither version lists", "a int", "a int, DROP b", "breaking column-dropped t"},
		{"what is not read goes", "DO $$ BEGIN END $$;", "", "unknown not-modelled"},
	})
}

// expectAdded judges each text as the second migration, after one that makes the table t.
func expectAdded(t *testing.T, wants map[string]string) {
	t.Helper()
	base := files{"migrations/1_a.sql": `CREATE TABLE t (id int, a text, n int NOT NULL, UNIQUE (id));
		CREATE UNIQUE INDEX one ON t (n); CREATE INDEX fast ON t (a); CREATE DOMAIN strict AS int NOT NULL;
		CREATE FUNCTION f(int) RETURNS int AS 'SELECT 1' LANGUAGE sql;`}
	for text, want := range wants {
		added := with(base, files{"migrations/2_b.sql": text})
		t.Run(text, func(t *testing.T) { expect(t, compare(t, base, added), want) })
	}
}

// Verifies: REQ-CONTRACTS
func TestTheClausesOfANewColumn(t *testing.T) {
	const added, bound = "compatible column-added t", "maybe constraint-added t"
	const refused = "breaking not-null-column-added t"
	wants := map[string]string{}
	for clauses, want := range map[string]string{
		"int REFERENCES u (id) ON DELETE SET NULL":          added,
		"int, ADD FOREIGN KEY (c) REFERENCES u":             added,
		"int CHECK (c > 0)":                                 added,
		"text CHECK (length(c) = 3)":                        added,
		"int NOT NULL DEFAULT 0 CHECK (c >= 0)":             added,
		"text NOT NULL DEFAULT 'a' CHECK (c IN ('a', 'b'))": added,
		"bigint GENERATED BY DEFAULT AS IDENTITY":           added,
		"int NOT NULL DEFAULT 0 CHECK (c > 0)":              bound,
		"text DEFAULT 'A' CHECK (c IN ('a', 'b'))":          bound,
		"int CHECK (c IS NOT NULL)":                         bound,
		"int CHECK (id > 0)":                                bound,
		"int DEFAULT 0 REFERENCES u":                        bound,
		"int DEFAULT 0 PRIMARY KEY":                         bound,
		`int DEFAULT 0 CONSTRAINT k UNIQUE`:                 bound,
		"int GENERATED ALWAYS AS (1 / n) STORED":            bound,
		"int REFERENCES u, ALTER c SET DEFAULT 1":           bound,
		"strict": bound,
		"int DEFAULT 0, ADD FOREIGN KEY (c) REFERENCES u":            added + " | " + bound,
		"int NOT NULL DEFAULT (NULL)":                                refused,
		"int NOT NULL DEFAULT NULL::int":                             refused,
		"int NOT NULL DEFAULT 0; ALTER TABLE t ALTER c DROP DEFAULT": refused,
		"int DEFAULT wipe()":                                         added + " | unknown not-modelled t",
	} {
		wants["ALTER TABLE t ADD c "+clauses] = want
	}
	expectAdded(t, wants)
}

// Verifies: REQ-CONTRACTS
func TestWhatOnlyLooksHarmless(t *testing.T) {
	const newTable = "compatible table-added x | "
	expectAdded(t, map[string]string{
		`ALTER TABLE t RENAME a TO "A"`:                                                "breaking column-renamed t",
		`ALTER TABLE t RENAME TO T`:                                                    "breaking table-renamed T",
		`ALTER TABLE t ADD IF NOT EXISTS "A" int NOT NULL`:                             "breaking not-null-column-added t",
		"ALTER TABLE t ADD key varchar(max) NOT NULL":                                  "breaking not-null-column-added t",
		"ALTER TABLE t ALTER a TYPE text USING upper(a)":                               "maybe rows-changed t",
		"CREATE INDEX cast_of ON t ((a::int))":                                         "maybe constraint-added t",
		"ALTER TABLE t ADD UNIQUE (id)":                                                "maybe constraint-added t",
		"ALTER TABLE t RENAME CONSTRAINT k TO l":                                       "maybe constraint-renamed t",
		"ALTER TABLE u ADD IF NOT EXISTS c int, DROP c":                                "breaking column-dropped u",
		"CREATE INDEX IF NOT EXISTS one ON t (n); DROP INDEX one":                      "maybe constraint-dropped",
		"DROP INDEX fast ON another":                                                   "maybe constraint-dropped",
		"CREATE FUNCTION f(text) RETURNS int AS 'SELECT 2' LANGUAGE sql":               "maybe routine-overloaded",
		"INSERT INTO t SELECT wipe()":                                                  "unknown not-modelled t",
		"INSERT INTO t VALUES (1) DELETE FROM t":                                       "unknown not-modelled t",
		"PRAGMA foreign_keys = ON; ALTER TABLE t ADD c text DEFAULT CURRENT_TIMESTAMP": "maybe constraint-added t",
		"SET sql_mode = ''":                                                            "unknown not-modelled",
		"PRAGMA writable_schema = ON":                                                  "unknown not-modelled",
		"\\i other.sql":                                                                "unknown not-modelled",

		`CREATE TABLE "X" (a int); DROP TABLE x`:             "unknown dialects-differ X",
		"CREATE TABLE IF NOT EXISTS x (a int); DROP TABLE x": "maybe table-may-exist x",
		"CREATE TABLE x (a int); TRUNCATE x, t":              newTable + "maybe rows-changed x",
		"CREATE TABLE x (a int); UPDATE x, t SET t.a = 1":    newTable + "maybe rows-changed x",
		"CREATE TABLE x (a int); DELETE t FROM x JOIN t":     newTable + "unknown not-modelled x",
		"CREATE TABLE x (a int); SELECT wipe() FROM x":       newTable + "unknown not-modelled",
		"CREATE TABLE x (a int); ALTER TABLE x INHERIT t":    newTable + "unknown not-modelled x",
		"CREATE TABLE x AS SELECT wipe()":                    newTable + "unknown not-modelled x",

		`CREATE TABLE x (a int); CREATE TRIGGER g AFTER INSERT ON x EXECUTE FUNCTION wipe();
		INSERT INTO x VALUES (1)`: newTable + "maybe rows-changed x",
	})
}

// Verifies: REQ-CONTRACTS
func TestTextThatDialectsReadDifferently(t *testing.T) {
	const dropped, differ = "breaking table-dropped t", "unknown dialects-differ"
	const added = "compatible object-added t"
	expectAdded(t, map[string]string{
		"-- sets `root`\nINSERT INTO t VALUES ('C:\\');\nDROP TABLE t; -- it's unused": dropped + " | " + added,
		"/* /* */ DROP TABLE t":                   dropped,
		`SELECT 'a\''; DROP TABLE t; -- '`:        differ,
		"SELECT 1; /* /* */ DROP TABLE t; -- */":  differ,
		"SELECT 1 --1; DROP TABLE t":              differ,
		"SELECT 1 # '\n; DROP TABLE t; -- '":      differ,
		"SELECT a ['] FROM t; DROP TABLE t; --']": differ,
		"/*M! DROP TABLE t */":                    "unknown not-modelled",

		// Only one reading can be meant, or all agree.
		"INSERT INTO t VALUES ('it\\'s')":                                          added,
		"INSERT INTO t VALUES ('C:\\')":                                            added,
		"INSERT INTO t VALUES (E'\\'', ARRAY['a;'])":                               added,
		"# it's a comment\nINSERT INTO t VALUES (1)":                               added,
		"INSERT INTO t VALUES (1, --it's one\n2)":                                  added,
		"/* a /* b */ c */ INSERT INTO t VALUES ('\\d+')":                          added,
		"INSERT INTO t VALUES " + strings.Repeat("(1, 'a'), ", 50) + "(-2, now())": added,
	})
}

// Verifies: REQ-CONTRACTS
func TestOnlyTheUpSectionIsJudged(t *testing.T) {
	const up, down = "\nALTER TABLE t RENAME a TO z;\n", "\nALTER TABLE t RENAME z TO a;\n"
	const renamed, undone = "breaking column-renamed t", "unknown change-undone t"
	expectAdded(t, map[string]string{
		"-- +goose Up" + up + "-- +goose Down" + down + "it's never read": renamed,
		"-- +migrate Up notransaction" + up + "-- +migrate Down" + down:   renamed,
		"-- migrate:up" + up + "-- migrate:down transaction:false" + down: renamed,
		"# It's a heading\n# --- !Ups" + up + "# --- !Downs" + down:       renamed,
		"-- !Ups" + up + "-- !Downs" + down:                               renamed,
		"-- // rename" + up + "-- //@UNDO" + down:                         renamed,
		up + "---- create above / drop below ----" + down:                 renamed,
		"-- Down Migration" + down + "-- Up Migration" + up:               renamed,
		"--changeset a:1" + up + "--rollback " + down[1:]:                 renamed,
		"--changeset a:1" + up + "/* liquibase rollback" + down + "*/":    renamed,

		// No tool takes these for the start of a down section.
		"-- down migration is not possible" + up:                  renamed,
		"-- +goose Up\n-- migrate:down" + up:                      renamed,
		"-- +goose Up\nSELECT 1; -- +goose Down" + up:             renamed,
		"-- +migrate Up\n-- +migrate down" + up:                   renamed,
		up + "-- @back" + down:                                    undone,
		"ALTER TABLE t RENAME TO u; ALTER TABLE u RENAME TO t":    undone,
		"ALTER TABLE t ADD c int NOT NULL; ALTER TABLE t DROP c":  undone,
		"ALTER TABLE t ALTER a TYPE int, ALTER a TYPE text":       undone,
		"ALTER TABLE t ADD helper int; ALTER TABLE t DROP helper": "",
	})
	flyway := files{"V2__a.sql": "-- Up migration\nSELECT 1;\n-- Down migration\nDROP TABLE t;"}
	expect(t, compare(t, files{}, flyway), "breaking table-dropped t")
}

func TestDieselVersionsWithAndWithoutDashesAreOneOrder(t *testing.T) {
	base := files{"migrations/20170101000000_a/up.sql": "CREATE TABLE t (a int NOT NULL DEFAULT 1);"}
	later := files{"migrations/2018-01-01_b/up.sql": "ALTER TABLE t ALTER a DROP DEFAULT;"}
	expect(t, compare(t, base, with(base, later)), "breaking default-changed t")
}

func TestWhichFilesAreRollbacks(t *testing.T) {
	const rollback, dropped = "compatible rollback", "breaking table-dropped t"
	base := files{"migrations/1_a.up.sql": "", "migrations/2_b_up.sql": "", "migrations/3_c/up.sql": ""}
	for name, want := range map[string]string{
		"1_a.down.sql": rollback, "2_b_down.sql": rollback, "3_c/down.sql": rollback, "U1.2__a.sql": rollback,
		"V4__shut.down.sql": dropped, "u2f__keys.sql": dropped, "4_d/down.sql": dropped,
	} {
		added := with(base, files{"migrations/" + name: "DROP TABLE t;"})
		t.Run(name, func(t *testing.T) { expect(t, compare(t, base, added), want) })
	}
}

package compat_test

import (
	"strings"
	"testing"
)

const firstMigration = `CREATE TABLE public."Users" (
  id serial PRIMARY KEY,
  name character varying(20) NOT NULL DEFAULT 'a;b', -- shown
  key text,
  age int
);
CREATE INDEX by_age ON "Users" (age);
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
		"CREATE TABLE n (id serial PRIMARY KEY, name varchar(20) NOT NULL DEFAULT 'a;b', key text); INSERT INTO n SELECT id, name, key FROM users; DROP TABLE users; ALTER TABLE n RENAME TO users": "breaking column-dropped Users | maybe table-recreated Users",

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
		{"a collation", "key text", "key text COLLATE nocase", "unknown not-modelled Users"},
	})
	base := files{"migrations/1.sql": firstMigration}
	expectEdits(t, base, []edit{{"one that has run", "age int", "age int, bio text", "compatible column-added Users | maybe migration-edited"}})
	expect(t, compare(t, base, files{}), "unknown migration-removed")
	if got := compare(t, files{"queries.sql": "SELECT 1;"}, files{"queries.sql": "UPDATE t SET created = 2;"}); len(got) > 0 {
		t.Errorf("queries are no contract, got %+v", got)
	}
}

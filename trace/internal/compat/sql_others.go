package compat

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file judges the statements that do more than shape a table.

func (s otherStatement) subject() string {
	if s.table == nil {
		return ""
	}
	return s.table.name
}

func quoted(t tokens) string { return fmt.Sprintf("%q", words.Shorten(t.String(), 60)) }

// isInert holds for what no client can tell from its absence, but by speed.
func isInert(t tokens) bool {
	return t.starts("COMMENT", "ANALYZE", "VACUUM", "REINDEX", "ALTER INDEX", "RENAME CONSTRAINT", "RENAME INDEX", "VALIDATE CONSTRAINT",
		"START TRANSACTION", "BEGIN TRANSACTION", "COMMIT", "PRAGMA", "LOCK") ||
		(t.starts("SET") && !t.has("SEARCH_PATH", "SCHEMA", "ROLE", "AUTHORIZATION", "GLOBAL", "PERSIST", "PASSWORD")) ||
		(len(t) == 1 && t.starts("BEGIN", "END"))
}

func changesRows(t tokens) bool {
	return t.starts("UPDATE", "DELETE", "TRUNCATE", "INSERT", "REPLACE", "MERGE") || (t.starts("WITH") && t.has("UPDATE", "DELETE", "INSERT"))
}

func (m *migration) judgeOther(s otherStatement, j judge) {
	say := func(verdict report.Compatibility, code, what string) {
		j.about(s.subject()).find(verdict, code, s.Place, "%s %s", quoted(s.tokens), what)
	}
	switch t := s.tokens; {
	case isInert(t):
	case t.starts("CREATE VIEW", "CREATE MATERIALIZED VIEW", "CREATE FUNCTION", "CREATE PROCEDURE", "CREATE TYPE", "CREATE DOMAIN", "CREATE SEQUENCE",
		"CREATE SCHEMA", "CREATE EXTENSION", "GRANT"), t.starts("INSERT INTO", "INSERT IGNORE", "INSERT OR IGNORE") && !t.has("UPDATE"):
		say(compatible, "object-added", "only adds")
	case changesRows(t):
		say(mayBreak, "rows-changed", "changes rows that are there")
	case t.starts("DROP INDEX", "DROP CONSTRAINT", "DROP KEY", "DROP FOREIGN KEY", "DROP PRIMARY KEY", "DROP CHECK"):
		say(mayBreak, "constraint-dropped", "drops what a query or a reader may rely on")
	case t.starts("ALTER TYPE") && t.has("ADD") && t.has("VALUE"):
		say(mayBreak, "enum-value-added", "adds a value that a reader may not know")
	case t.take("DROP VIEW", "DROP MATERIALIZED VIEW", "DROP SCHEMA") && !m.creates(t):
		say(breaking, "object-dropped", "drops what a query may name")
	default:
		say(unknown, "not-modelled", "is not modelled")
	}
}

// creates reports whether the migration makes again what a DROP names.
func (m *migration) creates(dropped tokens) bool {
	dropped.take("IF EXISTS")
	name := dropped.name()
	return slices.ContainsFunc(m.others, func(s otherStatement) bool {
		t := s.tokens
		t.until("VIEW", "SCHEMA")
		t.take("VIEW IF NOT EXISTS", "VIEW", "SCHEMA IF NOT EXISTS", "SCHEMA")
		return s.tokens.starts("CREATE") && strings.EqualFold(t.name(), name)
	})
}

package compat

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file judges the statements that do more than shape a table.

// remark is a finding about a statement or a part of one.
type remark struct {
	tokens     tokens
	verdict    report.Compatibility
	code, what string
	// table is set if the remark holds only when the base has that table or, with ifNew, only when it lacks it.
	table *sqlTable
	ifNew bool
}

func hasNoRule(t tokens) remark {
	return remark{tokens: t, verdict: unknown, code: "not-modelled", what: "is not modelled"}
}

func changesRows(t tokens) remark {
	return remark{tokens: t, verdict: mayBreak, code: "rows-changed", what: "changes rows that are there"}
}

func dropsConstraint(t tokens) remark {
	what := "drops what a query or a reader may rely on"
	return remark{tokens: t, verdict: mayBreak, code: "constraint-dropped", what: what}
}

func renamesConstraint(t tokens) remark {
	return remark{tokens: t, verdict: mayBreak, code: "constraint-renamed", what: "renames what a query may name"}
}

func mayNameAnother(t tokens) remark {
	what := "spells the name of a new table differently, and so may name another; spell it as where it is made"
	return remark{tokens: t, verdict: unknown, code: "dialects-differ", what: what}
}

func onlyAdds(t tokens) remark {
	return remark{tokens: t, verdict: compatible, code: "object-added", what: "only adds"}
}

// on confines a remark to a table, which may be nil.
func (r remark) on(table *sqlTable) remark {
	r.table = table
	return r
}

func (r remark) unlessAtBase(table *sqlTable) remark {
	r.table, r.ifNew = table, true
	return r
}

func (s *statement) remark(r remark) {
	s.remarks = append(s.remarks, r)
	if r.table != nil {
		s.subject = r.table.name.text
	}
}

func quoted(t tokens) string { return fmt.Sprintf("%q", words.Shorten(t.String(), 60)) }

// judge gives the remarks that hold. A statement with a token that is not read is unknown, whatever table it is about.
func (s *statement) judge(file string, existed func(*sqlTable) bool, j judge) {
	say := func(r remark) {
		at := Place{Path: file, Line: r.tokens[0].line}
		j.about(s.subject).find(r.verdict, r.code, at, "%s %s", quoted(r.tokens), r.what)
	}
	isRead := !s.disputed && s.isRead()
	if s.disputed {
		what := "is not read alike by PostgreSQL, MySQL, SQLite and SQL Server; look at its quotes and comments"
		say(remark{tokens: s.tokens, verdict: unknown, code: "dialects-differ", what: what})
	} else if !isRead {
		say(hasNoRule(s.tokens))
	}
	for _, r := range s.remarks {
		if (isRead || r.verdict == breaking) && (r.table == nil || existed(r.table) != r.ifNew) {
			say(r)
		}
	}
}

func (m *migration) applyOther(s *statement) {
	switch t := s.tokens; {
	case t.fits("inert"), t.starts("SELECT"):
	case t.starts("INSERT", "REPLACE", "UPDATE", "DELETE", "TRUNCATE", "WITH"):
		m.write(s)
	case t.starts("CREATE TRIGGER", "CREATE POLICY", "REVOKE"):
		target := t.after("ON TABLE", "ON")
		table := m.live[target.name().key]
		if table != nil && t.starts("CREATE TRIGGER") {
			table.life.triggers = append(table.life.triggers, t.until("ON")...)
		}
		s.remark(hasNoRule(s.tokens).on(table))
	case t.take("CREATE FUNCTION", "CREATE PROCEDURE", "CREATE OR REPLACE FUNCTION", "CREATE OR REPLACE PROCEDURE"):
		// The grammar does not read OR REPLACE, but the name is in use from here on.
		m.createRoutine(s, t.name())
	case t.take("CREATE DOMAIN"):
		m.strictDomains[t.name().key] = s.has("NULL", "CHECK")
		s.remark(onlyAdds(s.tokens))
	case t.starts("CREATE VIEW", "CREATE MATERIALIZED VIEW", "CREATE TYPE", "CREATE SEQUENCE", "CREATE SCHEMA",
		"CREATE EXTENSION", "GRANT"):
		s.remark(onlyAdds(t))
	case t.starts("ALTER TYPE"):
		what := "adds a value that a reader may not know"
		s.remark(remark{tokens: t, verdict: mayBreak, code: "enum-value-added", what: what})
	case t.take("DROP VIEW", "DROP MATERIALIZED VIEW", "DROP SCHEMA") && !m.creates(t):
		what := "drops what a query may name"
		s.remark(remark{tokens: s.tokens, verdict: breaking, code: "object-dropped", what: what})
	default:
		s.remark(hasNoRule(s.tokens))
	}
}

func (m *migration) write(s *statement) {
	t := s.tokens
	if t.starts("WITH") {
		t.until("INSERT", "REPLACE", "UPDATE", "DELETE")
	}
	if len(t) == 0 {
		return
	}
	verb := t[0].word
	adds := t.starts("INSERT INTO", "INSERT IGNORE", "INSERT OR IGNORE") && !t.has("UPDATE")
	target := t.after("INTO", "UPDATE", "FROM", "TRUNCATE TABLE", "TRUNCATE")
	name := target.name()
	table := m.find(name)
	// These can name a second table to change.
	reachesFurther := (table != nil && table.name.differs(name)) ||
		(verb == "UPDATE" && (!target.starts("SET") || len(target.after("FROM")) > 0)) ||
		(verb == "DELETE" && target.has("USING")) || (verb == "TRUNCATE" && len(target) > 0)
	switch {
	case table != nil && (table.life.triggers.has(verb) || (t.has("UPDATE") && table.life.triggers.has("UPDATE"))):
		s.subject = table.name.text
		what := "runs a trigger, which may change other rows"
		s.remark(remark{tokens: s.tokens, verdict: mayBreak, code: "rows-changed", what: what})
	case adds:
		s.remark(onlyAdds(s.tokens).on(table))
	case reachesFurther && table != nil:
		s.subject = table.name.text
		s.remark(changesRows(s.tokens))
	default:
		s.remark(changesRows(s.tokens).on(table))
	}
}

func (m *migration) createRoutine(s *statement, name sqlName) {
	if m.routines[name.key] {
		what := "gives a name a second meaning, which a call may now get"
		s.remark(remark{tokens: s.tokens, verdict: mayBreak, code: "routine-overloaded", what: what})
	} else {
		s.remark(onlyAdds(s.tokens))
	}
	m.routines[name.key] = true
}

// creates reports whether the migration makes again what a DROP names.
func (m *migration) creates(dropped tokens) bool {
	dropped.take("IF EXISTS")
	name := dropped.name()
	return slices.ContainsFunc(m.statements, func(s *statement) bool {
		if !s.starts("CREATE") {
			return false
		}
		head := s.tokens[:min(len(s.tokens), 16)]
		made := head.after("VIEW IF NOT EXISTS", "VIEW", "SCHEMA IF NOT EXISTS", "SCHEMA")
		return made.name().key == name.key
	})
}

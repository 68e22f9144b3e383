package compat

import (
	"path"
	"regexp"
	"slices"
	"strings"
	"sync"
)

// This file finds the files and sections that undo a migration. A release does not run them.

// sectionMarks are the lines with which one tool parts the two directions of a file.
type sectionMarks struct {
	// up is nil for a tool whose files start with what goes forwards.
	up, down *regexp.Regexp
	// prose is set if the marks could be anybody's comments. Only the first down mark then counts.
	prose bool
}

var toolMarks = sync.OnceValue(func() []sectionMarks {
	line := regexp.MustCompile
	return []sectionMarks{
		// goose
		{up: line(`^--\s*\+goose\s*(?i:up)\s*$`), down: line(`^--\s*\+goose\s*(?i:down)\s*$`)},
		// sql-migrate
		{up: line(`^-- \+migrate \s*Up(\s|$)`), down: line(`^-- \+migrate \s*Down(\s|$)`)},
		// dbmate
		{up: line(`^--\s*migrate:up(\s|$)`), down: line(`^--\s*migrate:down(\s|$)`)},
		// Play evolutions
		{up: line(`^\s*(#|--).*!Ups`), down: line(`^\s*(#|--).*!Downs`)},
		// MyBatis
		{down: line(`^\s*--\s*//.*@UNDO`)},
		// tern
		{down: line(`^\s*-*---- create above / drop below ----`)},
		// node-pg-migrate
		{up: line(`(?i)^\s*--[\s-]*up\s+migration`), down: line(`(?i)^\s*--[\s-]*down\s+migration`), prose: true},
	}
})

// forwardText empties the lines that a release does not run. Like the tools, it goes by lines and knows no SQL.
// A file with the marks of several tools keeps whatever one of them would run.
// Liquibase needs no rule, since it writes each rollback in a comment.
func forwardText(file, text string) string {
	lines := strings.Split(text, "\n")
	kept := make([]string, len(lines))
	marked := false
	for _, marks := range toolMarks() {
		if marks.fit(file, lines) {
			marks.copyForward(kept, lines)
			marked = true
		}
	}
	if !marked {
		return text
	}
	return strings.Join(kept, "\n")
}

func (s sectionMarks) fit(file string, lines []string) bool {
	name := path.Base(file)
	if s.prose && (!isNumbered(name) || strings.HasSuffix(name, ".up.sql")) {
		return false
	}
	if s.up == nil {
		return slices.ContainsFunc(lines, s.down.MatchString)
	}
	return slices.ContainsFunc(lines, s.up.MatchString)
}

func (s sectionMarks) copyForward(kept, lines []string) {
	var down, wasDown, wasUp bool
	for i, line := range lines {
		switch {
		case s.up != nil && s.up.MatchString(line):
			down, wasUp = false, true
		case s.down.MatchString(line) && (!s.prose || !wasDown):
			down, wasDown = true, true
		case s.up != nil && !wasUp && strings.HasPrefix(line, "#"):
			// A heading before the first section never reaches the database, so it tells nothing of the dialect.
		case !down:
			kept[i] = line
		}
	}
}

var flywayUndo = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^U\d[\d._]*__`) })

// isRollback goes by the names that Flyway, Diesel, golang-migrate and sqlx give.
// "drill_down.sql" is one only beside "drill_up.sql".
func (c *Catalog) isRollback(file string) bool {
	stem, isDown := strings.CutSuffix(file, "down.sql")
	if isDown && (stem == "" || strings.ContainsAny(stem[len(stem)-1:], "/._")) && c.has(stem+"up.sql") {
		return true
	}
	return flywayUndo().MatchString(path.Base(file))
}

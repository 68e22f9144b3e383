package symbols

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// This file finds the damage that a parser's own errors do not show.

// hasConflict looks for itself, since a grammar may take the markers of a conflict for operators.
func (r *unitReader) hasConflict() bool {
	marker := strings.Index("\n"+r.Text, "\n<<<<<<< ")
	return marker >= 0 && !r.Inert[marker] && syntax.HasConflict(r.Text)
}

// isImportInDoubt reports whether mending skipped a part of an import, which may then mean something else.
// A module in quotes is clear whatever stands around it.
func (r *unitReader) isImportInDoubt() bool {
	return len(r.Skipped) > 0 && slices.ContainsFunc(r.ImportStatements, func(statement syntax.Span) bool {
		isRead := slices.ContainsFunc(r.Imported, func(i syntax.Import) bool { return i.At == statement.Start })
		if isRead && r.language.Family.QuotesImports {
			return false
		}
		written := strings.TrimSpace(statement.In(r.Text))
		if !strings.HasSuffix(written, ";") {
			statement.End = syntax.LineEnd(r.Text, statement.Start+len(written))
		}
		return slices.ContainsFunc(r.Skipped, func(token syntax.Span) bool { return statement.Contains(token.Start) })
	})
}

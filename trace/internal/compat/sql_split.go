package compat

import (
	"slices"
	"strings"
)

// statement is one statement of a migration, with what replaying it showed.
type statement struct {
	tokens
	// disputed is set if another dialect would cut the text here differently, and foreign if only another one has it.
	disputed, foreign bool
	// subject is the table that it is about, or "".
	subject string
	remarks []remark
}

// splitSQL returns the statements of the first dialect that the text may be in, and those that only the others see.
func splitSQL(file, text string) ([]*statement, error) {
	var closed, valid []*sqlReading
	var fault *Fault
	for _, d := range dialects() {
		r := readAs(d, text)
		if r.unclosedLine > 0 {
			fault = &Fault{Place{Path: file, Line: r.unclosedLine}, "a quote or a comment is not closed"}
			continue
		}
		if !r.contested {
			return reconcile([]*sqlReading{r}), nil
		}
		closed = append(closed, r)
		if !r.refused {
			valid = append(valid, r)
		}
	}
	switch {
	case len(valid) > 0:
		return reconcile(valid), nil
	case len(closed) > 0:
		return reconcile(closed), nil
	}
	return nil, fault
}

func reconcile(readings []*sqlReading) (all []*statement) {
	byStart := map[int][]*statement{}
	votes := map[*statement]int{}
	for i, r := range readings {
		for _, t := range r.statements {
			start := t[0].offset
			at := slices.IndexFunc(byStart[start], func(s *statement) bool { return slices.Equal(s.tokens, t) })
			if at < 0 {
				at = len(byStart[start])
				byStart[start] = append(byStart[start], &statement{tokens: t, foreign: i > 0})
				all = append(all, byStart[start][at])
			}
			votes[byStart[start][at]]++
		}
	}
	for _, s := range all {
		s.disputed = votes[s] < len(readings)
	}
	return all
}

// sqlReading is a text as one dialect splits it.
type sqlReading struct {
	statements []tokens
	// refused is set if the dialect is certain to find an error in the text.
	refused bool
	// contested is set if another dialect would scan one of its tokens differently.
	contested    bool
	unclosedLine int

	text    string
	current tokens
	// brackets and blocks count what is open in the current statement.
	brackets, blocks int
}

func readAs(d dialect, text string) *sqlReading {
	r := &sqlReading{text: text}
	for offset, line := 0, 1; offset < len(text); {
		kind, size := d.scan(text[offset:], r.current)
		if size == notClosed {
			return &sqlReading{unclosedLine: line}
		}
		r.contested = r.contested || !scanAlike(text[offset:], r.current, kind, size)
		written := text[offset : offset+size]
		if kind != spaceToken {
			t := newToken(kind, written, line, offset)
			r.refused = r.refused || d.refuses(t, r.current)
			r.add(t)
		}
		line += strings.Count(written, "\n")
		offset += size
	}
	r.end()
	return r
}

func (r *sqlReading) add(t token) {
	startsLine := len(r.current) == 0 || r.current[len(r.current)-1].line < t.line
	if (t.word == ";" && r.blocks <= 0) || (startsLine && r.endsBatch(t)) {
		r.end()
		return
	}
	if startsLine && r.brackets == 0 && r.opensStatement(t) {
		r.end()
	}
	r.count(t)
	r.current = append(r.current, t)
	r.foldRows()
	if t.kind == commandToken {
		r.end()
	}
}

func (r *sqlReading) end() {
	if len(r.current) > 0 {
		r.statements = append(r.statements, r.current)
	}
	r.refused = r.refused || r.brackets != 0
	r.current, r.brackets, r.blocks = nil, 0, 0
}

// endsBatch holds for the GO of SQL Server, alone on its line.
func (r *sqlReading) endsBatch(t token) bool {
	rest := r.text[t.offset+len(t.text):]
	return t.word == "GO" && strings.TrimSpace(rest[:lineSize(rest)]) == ""
}

// opensStatement finds the usual statements that follow another with no semicolon, as SQL Server allows.
// Any other is left over in the statement before it, which is then not read.
func (r *sqlReading) opensStatement(t token) bool {
	switch t.word {
	case "CREATE", "EXEC":
		return !r.current.isRoutine()
	case "INSERT":
		return r.current.starts("INSERT")
	case "ALTER", "DROP", "TRUNCATE":
		rest := strings.TrimSpace(r.text[t.offset+len(t.text):])
		next := strings.ToUpper(rest[:len(rest)-len(strings.TrimLeftFunc(rest, isWordRune))])
		return (next == "TABLE" || next == "VIEW") && !r.current.isRoutine()
	}
	return false
}

// count follows the brackets, and the blocks of a trigger or a routine, in which a semicolon ends nothing.
func (r *sqlReading) count(t token) {
	afterEnd := len(r.current) > 0 && r.current[len(r.current)-1].word == "END"
	switch t.word {
	case "(":
		r.brackets++
	case ")":
		r.brackets--
	case "BEGIN", "CASE":
		if !afterEnd && r.current.isRoutine() {
			r.blocks++
		}
	case "END":
		r.blocks--
	case "IF", "LOOP", "WHILE", "REPEAT":
		if afterEnd && r.current.isRoutine() {
			r.blocks++
		}
	}
}

func (t tokens) isRoutine() bool {
	head := t[:min(len(t), 8)]
	return t.starts("CREATE") && !t.starts("CREATE TABLE") && head.has("TRIGGER", "FUNCTION", "PROCEDURE")
}

// foldRows joins neighbouring constants of a long INSERT into one token, since a dump holds millions.
func (r *sqlReading) foldRows() {
	const longInsert = 40
	last := len(r.current) - 1
	if last < longInsert || r.current[0].word != "INSERT" || !r.current[last].isConstant() {
		return
	}
	first := last - 2
	if r.current[last-3:].starts(") , (") {
		first = last - 4
	}
	if r.current[first].isConstant() && r.current[first+1:].starts(",", ") , (") {
		start, end := r.current[first], r.current[last]
		folded := newToken(stringToken, r.text[start.offset:end.offset+len(end.text)], start.line, start.offset)
		r.current = append(r.current[:first], folded)
	}
}

package marker

import (
	"bytes"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
	"github.com/tracemark/tracemark/trace/internal/read/strictdoc"
	"github.com/tracemark/tracemark/trace/words"
)

// This file reads StrictDoc's markers, such as @relation(REQ-1, scope=function).

// Relation is one of StrictDoc's markers, with the links and faults that it gives.
type Relation struct {
	extract.Markers
	Line int
	// Scope is as it is written, or "".
	Scope string
	// IDs holds the IDs as they are written, by which the ends of a range are paired.
	IDs []string
	// Skips is set on a marker that has the word "skip" in the place of IDs.
	Skips bool
}

const relationName = "relation"

var relationOpener = lazy.Regexp(`@(?:relation[({]|sdoc[(\[])`)

// Relations reads StrictDoc's markers in the lines of a comment. It also returns
// the lines without them, so that no other notation reads their IDs again.
func (v *Vocabulary) Relations(lines []Line) (relations []Relation, rest []Line) {
	if !slices.ContainsFunc(lines, mayHoldRelation) {
		return nil, lines
	}
	r := newRelationReader(v, lines)
	for _, at := range relationOpener().FindAllStringIndex(r.text, -1) {
		r.readMarker(at[0])
	}
	r.readSlips()
	return r.found, r.remainingLines()
}

func mayHoldRelation(line Line) bool {
	return strings.Contains(line.Text, "@") || strings.Contains(line.Text, "scope=")
}

// relationReader holds a comment as one text, since a marker may run over several lines.
type relationReader struct {
	*Vocabulary
	lines []Line
	text  string
	// starts holds the offset of each line in text.
	starts []int
	// remaining is text with spaces in the place of what has been read.
	remaining []byte
	found     []Relation
}

func newRelationReader(v *Vocabulary, lines []Line) *relationReader {
	r := &relationReader{Vocabulary: v, lines: lines}
	for _, line := range lines {
		r.starts = append(r.starts, len(r.remaining))
		r.remaining = append(r.remaining, line.Text...)
		r.remaining = append(r.remaining, '\n')
	}
	r.text = string(r.remaining)
	return r
}

// lineAt returns the position in lines of the one that holds an offset.
func (r *relationReader) lineAt(offset int) int {
	next, _ := slices.BinarySearch(r.starts, offset+1)
	return next - 1
}

func (r *relationReader) lineEnd(offset int) int {
	i := r.lineAt(offset)
	return r.starts[i] + len(r.lines[i].Text)
}

// before returns what remains of the line up to an offset.
func (r *relationReader) before(offset int) string {
	return string(r.remaining[r.starts[r.lineAt(offset)]:offset])
}

func (r *relationReader) erase(start, end int) {
	copy(r.remaining[start:end], bytes.Repeat([]byte{' '}, end-start))
}

func (r *relationReader) remainingLines() []Line {
	var rest []Line
	for i, line := range r.lines {
		line.Text = strings.TrimSpace(string(r.remaining[r.starts[i]:][:len(line.Text)]))
		if line.Text != "" {
			rest = append(rest, line)
		}
	}
	return rest
}

// readMarker reads the marker that opens at an offset.
func (r *relationReader) readMarker(start int) {
	upToNext, _, _ := strings.Cut(r.text[start+1:], "@")
	parsed := strictdoc.Markers(r.text[start : start+1+len(upToNext)])[0]
	end := start + parsed.End
	// A role runs on into other lines only if the closing bracket was lost.
	if parsed.IsMalformed || strings.Contains(parsed.Role, "\n") {
		r.readMalformed(start, end)
		return
	}
	before, after := r.before(start), r.text[end:r.lineEnd(end)]
	r.erase(start, end)
	if isShown(before) || toDoNote().MatchString(after) {
		return
	}
	relation := Relation{Line: r.lines[r.lineAt(start)].Number, Markers: r.citeAll(parsed, start)}
	if r.endsInProse(before) && (parsed.Scope == "" || ident.SkipSigns(after) != "") {
		relation.Markers = inSentence(relation.Citations, "@relation")
	} else {
		relation.Scope = parsed.Scope
		relation.IDs = slices.Concat(parsed.IDs, parsed.Closes)
		relation.Skips = len(relation.IDs) == 0
	}
	r.found = append(r.found, relation)
}

// isShown reports whether the marker that follows some text is an example, or stands in quotes.
func isShown(before string) bool {
	return isExample(before) || strings.HasSuffix(before, `"`) || strings.HasSuffix(before, "'")
}

// citeAll cites or reports each ID of the marker at an offset, on the ID's own line.
func (r *relationReader) citeAll(parsed strictdoc.Marker, offset int) extract.Markers {
	targets := r.newTargetList(&spelling{key: r.spellingOfRole(parsed.Role)})
	for _, id := range parsed.IDs {
		offset += strings.Index(r.text[offset:], id)
		targets.readWhole(r.lines[r.lineAt(offset)].Number, id)
		offset += len(id)
	}
	return targets.Markers
}

// spellingOfRole returns the key of the link that a marker with a role writes, or "" if the types decide.
func (v *Vocabulary) spellingOfRole(role string) string {
	switch key := words.Key(role); {
	case v.linkNames[key]:
		return key
	case v.IsLink(relationName):
		return relationName
	}
	return ""
}

// readWhole reads a word that must be one target and nothing more.
func (l *targetList) readWhole(line int, word string) {
	target, rest, isTarget := l.readTarget(word)
	loose, isLoose := l.looseTarget(word)
	switch {
	case isTarget && rest == "":
		l.cite(extract.Citation{Target: target, Line: line})
	case isLoose:
		loose.Line = line
		l.cite(loose)
	default:
		l.AddFault(Malformed(line, word))
	}
}

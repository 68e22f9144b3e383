// Package occurrence finds every place where an ID occurs, and tells how each was read.
// It searches the files afresh, so it also finds what the readers made nothing of.
package occurrence

import (
	"cmp"
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/parallel"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// search is one search for one ID.
type search struct {
	subject
	fromGraph readings
	// findings holds all of the product's, by path.
	findings map[string][]trace.Finding
}

// result is what one file gave.
type result struct {
	occurrences []report.Occurrence
	findings    []trace.Finding
	ofNamesakes int
	isUnread    bool
}

// Find searches for an item or, if that is nil, for an ID that is declared nowhere and is not empty.
// It also returns the findings that are about the ID.
//
// Implements: DSN-REPORT
func Find(p *product.Product, id string, item *trace.Item) (report.Search, []trace.Finding) {
	s := search{subject: newSubject(p, id, item), findings: map[string][]trace.Finding{}}
	s.fromGraph = s.bearers[0].lines
	for _, f := range p.Findings() {
		s.findings[f.Path] = append(s.findings[f.Path], f)
	}
	files := s.withKnownPaths(filesOf(p), p.HomeOf(s.item))
	results := make([]result, len(files))
	parallel.Each(len(files), func(i int) { results[i] = s.inFile(files[i]) })

	found := report.Search{Occurrences: []report.Occurrence{}, Unsearched: append([]string{}, passedOver(p)...)}
	var findings []trace.Finding
	for i, r := range results {
		found.Occurrences = append(found.Occurrences, r.occurrences...)
		found.OfNamesakes += r.ofNamesakes
		findings = append(findings, r.findings...)
		if r.isUnread {
			found.Unsearched = append(found.Unsearched, files[i].path)
		}
	}
	slices.Sort(found.Unsearched)
	return found, findings
}

// withKnownPaths adds the files that only the graph or a finding names, such as those of an export, and sorts them all.
func (s search) withKnownPaths(files []file, home product.Home) []file {
	byPath := map[string]file{}
	for _, path := range slices.AppendSeq(slices.Collect(maps.Keys(s.fromGraph)), maps.Keys(s.findings)) {
		byPath[path] = unsearchedFile(home, path)
	}
	for _, f := range files {
		byPath[f.path] = f
	}
	delete(byPath, "")
	return slices.SortedFunc(maps.Values(byPath), func(a, b file) int { return strings.Compare(a.path, b.path) })
}

func (s search) inFile(f file) result {
	text, err := f.read()
	r := result{isUnread: f.member != nil && err != nil && !errors.Is(err, tree.ErrBinary)}
	// A saved report of this search would otherwise quote itself, and no golden copy could ever match.
	isSearched := f.member != nil && !report.IsSavedShow(text)
	text, spotAt := f.searchable(text)
	var hits map[spot]hit
	if isSearched {
		hits = s.hitsIn(f, text, spotAt)
	}
	known := readings{f.path: {}}
	for line, fromGraph := range s.fromGraph[f.path] {
		known[f.path][line] = slices.Clone(fromGraph)
	}
	for _, finding := range s.findings[f.path] {
		if s.isAbout(f, finding, hits[spotOf(finding.Place)]) {
			known.add(finding.Place, asFinding(finding.Code))
			r.findings = append(r.findings, finding)
		}
	}
	for line, h := range hits {
		switch {
		case known[f.path][line] != nil && f.standing.As != report.AsRequest:
			// What was made of the line says more than the kind of its file.
		case h.meaning == meansNamesake:
			r.ofNamesakes++
		case line.Line == 0:
			known.add(trace.Place{Path: f.path}, report.Reading{As: report.AsFileName})
		default:
			known.add(trace.Place{Path: f.path, Sheet: line.Sheet, Line: line.Line}, f.standing)
		}
	}
	r.occurrences = quote(f.path, text, spotAt, known[f.path], hits)
	return r
}

// hit is a line that holds the word.
type hit struct {
	meaning meaning
	// offset is the word's, in the line's plain text.
	offset int
	// line is its number in the text that was searched.
	line int
}

// hitsIn returns the hits of a file by spot.
func (s search) hitsIn(f file, text string, spotAt func(line int) spot) map[spot]hit {
	hits := map[spot]hit{}
	// The path of a component or a test is its declaration, and a number in a path says nothing.
	if !s.item.IsCode() && !s.isNumber() && s.isInPath(f.ownPath) {
		hits[spot{}] = hit{meaning: s.meaningAt(f, spot{}, "")}
	}
	text = plainText(text)
	if !s.pattern.MatchString(text) {
		return hits
	}
	for i, line := range strings.Split(text, "\n") {
		if found, offset := s.meaningIn(f, spotAt(i+1), line); found != meansNothing {
			hits[spotAt(i+1)] = hit{found, offset, i + 1}
		}
	}
	return hits
}

// isAbout reports whether a finding names the subject, may mean it, or speaks of it on a line that holds it.
func (s search) isAbout(f file, finding trace.Finding, onLine hit) bool {
	if finding.Ref() == s.item.Ref() || slices.Contains(finding.Candidates, s.item.Ref().String()) {
		return true
	}
	if inID, _ := s.meaningIn(f, spotOf(finding.Place), finding.ID); inID >= meansEither {
		return true
	}
	return onLine.meaning >= meansEither && s.offsetsIn(finding.Message) != nil
}

// quote gives each line that was read its text.
func quote(
	path, text string, spotAt func(line int) spot, byLine map[spot][]report.Reading, hits map[spot]hit,
) []report.Occurrence {
	if len(byLine) == 0 {
		return nil
	}
	lines := strings.Split(text, "\n")
	inOrder := func(a, b spot) int { return cmp.Or(trace.CompareIDs(a.Sheet, b.Sheet), a.Line-b.Line) }
	var occurrences []report.Occurrence
	for _, line := range slices.SortedFunc(maps.Keys(byLine), inOrder) {
		o := report.Occurrence{
			Place:    trace.Place{Path: path, Sheet: line.Sheet, Line: line.Line},
			Readings: byLine[line],
		}
		isInDoubt := hits[line].meaning == meansEither || slices.Contains(o.Readings, asFinding(codes.AmbiguousID))
		o.Ambiguous = isInDoubt && !slices.ContainsFunc(o.Readings, isInGraph)
		if at := cmp.Or(hits[line].line, line.Line); at >= 1 && at <= len(lines) && spotAt(at) == line {
			o.Text = excerpt(lines[at-1], hits[line].offset)
		}
		occurrences = append(occurrences, o)
	}
	return occurrences
}

func asFinding(code codes.Code) report.Reading {
	return report.Reading{As: report.AsFinding, Detail: string(code)}
}

func isInGraph(reading report.Reading) bool {
	inGraph := []report.ReadAs{report.AsDeclaration, report.AsLink, report.AsAddition, report.AsRepeat, report.AsRun}
	return slices.Contains(inGraph, reading.As)
}

// excerpt returns a line or, if it is long, the part around an offset in its plain text.
func excerpt(line string, offset int) string {
	const longest, lead = 240, 80
	if len(line) <= longest || offset <= longest-lead {
		return words.Clip(words.Valid(strings.TrimSpace(line)), longest)
	}
	around := words.Clip(plainText(line)[offset-lead:], longest)
	return "…" + strings.ToValidUTF8(strings.TrimSpace(around), "")
}

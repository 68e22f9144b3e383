package authoring

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Fixes returns the edits that may settle a finding which has its columns. lines is the text of its file,
// and nearest gives the IDs that a word may be a slip for.
func Fixes(p *product.Product, f trace.Finding, lines []string, nearest func(word string) []string) []report.QuickFix {
	var meant []string
	switch {
	case f.Code == codes.ChangeMissing || f.Code == codes.ChangeReused:
		return citations(p, p.Graph.Item(f.Ref()), lines)
	case f.Columns == (trace.Columns{}):
	case f.Slip != nil:
		meant = []string{f.Slip.Meant}
	case slices.Contains([]codes.Code{codes.UnknownID, codes.MalformedID, codes.UndeclaredID}, f.Code):
		meant = nearest(f.ID)
	}
	fixes := make([]report.QuickFix, len(meant))
	for i, word := range meant {
		fixes[i] = report.QuickFix{Title: "Write " + word, At: f.Place, Text: word}
	}
	return fixes
}

// citations has a fix for each accepted, open request that lists an item.
func citations(p *product.Product, item *trace.Item, lines []string) (fixes []report.QuickFix) {
	if item == nil || item.IsCode() || item.LastLine > len(lines) {
		return nil
	}
	for _, r := range p.Own.Control().Requests.All {
		if r.Accepted && r.Closing == nil && r.Lists(item.ID) && !slices.Contains(wording.CitedRequests(item), r.ID) {
			fix := citation(item, lines, r.ID)
			fix.Title = fmt.Sprintf("Cite %s: %s", r.ID, r.Title)
			fixes = append(fixes, fix)
		}
	}
	return fixes
}

// citation adds a request to the item's Change field, or else a field to its end, in the form of the line before.
func citation(item *trace.Item, lines []string, requestID string) report.QuickFix {
	insert := func(line, offset int, text string) report.QuickFix {
		at := trace.Place{Path: item.Path, Line: line, Columns: trace.Columns{Start: offset + 1, End: offset + 1}}
		return report.QuickFix{At: at, Text: text}
	}
	for _, field := range item.OwnFields() {
		if !words.Same(field.Name, "Change") || field.Value == "" || field.Line < 1 || field.Line > len(lines) {
			continue
		}
		at := strings.LastIndex(lines[field.Line-1], field.Value)
		if at >= 0 {
			return insert(field.Line, at+len(field.Value), ", "+requestID)
		}
	}
	last := item.LastLine
	for last > item.Line && strings.TrimSpace(lines[last-1]) == "" {
		last--
	}
	text := lines[last-1]
	indent := text[:len(text)-len(strings.TrimLeft(text, " "))]
	isEntry := strings.HasPrefix(text, indent+"- ") || strings.HasPrefix(text, indent+"* ")
	switch {
	case isEntry && last == item.Line:
		return insert(last, len(text), "\n"+indent+"  - Change: "+requestID)
	case isEntry:
		return insert(last, len(text), "\n"+text[:len(indent)+2]+"Change: "+requestID)
	}
	return insert(last, len(text), "\n\n"+indent+"Change: "+requestID)
}

package project

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/occurrence"
	"github.com/tracemark/tracemark/trace/report"
)

// NextIDQuery asks for an ID that was never given out.
type NextIDQuery struct {
	Type string
	// Near is a path from the root, or "". The ID continues the series that is in use there.
	Near string
}

// NextID answers the query.
func (p *Project) NextID(query NextIDQuery) (string, error) {
	next, highest := "", -1
	for _, item := range p.own.Graph.Items() {
		stem, digits, _ := ident.Numbered(item.ID)
		number, err := strconv.Atoi(digits)
		if err == nil && item.IsLocal() && item.Type == query.Type && number > highest {
			highest = number
			next = fmt.Sprintf("%s%0*d", stem, len(digits), number+1)
		}
	}
	if next == "" {
		return "", fmt.Errorf("no %s has a number to count on from", query.Type)
	}
	return next, nil
}

// RenameQuery asks what giving an item another ID would write.
type RenameQuery struct {
	Old, New string
	// At tells which item is meant, if Old is declared several times. It may be zero.
	At trace.Place
}

// Rename answers the query.
func (p *Project) Rename(query RenameQuery) (*report.Rename, error) {
	found, err := p.find([]string{query.Old})
	if err != nil {
		return nil, err
	}
	if len(p.named(query.New)) > 0 {
		return nil, fmt.Errorf("%s is taken", query.New)
	}
	r := &report.Rename{Old: found[0].ID, New: query.New}
	search, _ := occurrence.Find(p.product, r.Old, found[0])
	for _, o := range search.Occurrences {
		text, err := p.own.Files.ReadPath(o.Path)
		if err != nil || o.Line == 0 || o.Sheet != "" {
			r.Left = append(r.Left, report.RenameLeft{Place: o.Place, Why: "it is no line of text"})
			continue
		}
		for at, id := range p.own.Config.IDs().All(strings.Split(text, "\n")[o.Line-1]) {
			if id == r.Old {
				r.Edits = append(r.Edits, report.RenameEdit{Path: o.Path, Line: o.Line, Start: at, End: at + len(id), Text: r.New})
			}
		}
	}
	return r, nil
}

package project

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/change"
	"github.com/tracemark/tracemark/trace/report"
)

// ChangeQuery says what to compare. The zero value compares the working tree with HEAD.
type ChangeQuery = change.Query

// Change answers the query. It returns an error when it cannot compare, or cannot judge a gate.
func (p *Project) Change(query ChangeQuery) (*report.Change, error) {
	return change.Report(p.product, query)
}

// Explain returns what Change says about one file, whose path is from the root.
// It fails for a path that is no file, so that a slip is not taken for an unaffected file.
func (p *Project) Explain(query ChangeQuery, path string) (*report.Explanation, error) {
	whole, err := p.Change(query)
	if err != nil {
		return nil, err
	}
	r := &report.Explanation{
		Header: whole.Header, Compared: whole.Compared, Path: path,
		Items: []report.TouchedItem{}, History: whole.History, Limitations: whole.Code.Limitations,
	}
	r.Schema = "tracemark.explanation/1"
	for _, file := range whole.Files {
		if file.Path == path || (file.OldPath == path && path != "" && r.Changed == nil) {
			r.Changed = &file
		}
	}
	for _, file := range whole.Affected {
		if file.Path == path {
			r.Affected = &file
		}
	}
	for _, item := range slices.Concat(whole.Items, whole.Tests) {
		if item.IsLocal() && item.Path == path && path != "" {
			r.Items = append(r.Items, item)
		}
	}
	r.Observed = r.Changed != nil || r.Affected != nil || len(r.Items) > 0
	if r.Observed {
		return r, nil
	}
	c, err := change.Compare(p.product, query)
	if err != nil {
		return nil, err
	}
	if _, exists := c.After.Files.Find(path); !exists {
		return nil, fmt.Errorf("%s is no file on either side, or is ignored by git; give a file's path from the root", path)
	}
	return r, nil
}

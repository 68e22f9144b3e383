package project

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/rename"
	"github.com/tracemark/tracemark/trace/internal/series"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// NextIDQuery asks for an ID that is free.
type NextIDQuery struct {
	// Type is the name or the label of a type of document item.
	Type string
	// Near is a path from the root, or "". The ID continues the series that is in use there.
	Near string
}

// NextID answers the query with the ID as it is written in a declaration, without its folder.
func (p *Project) NextID(query NextIDQuery) (string, error) {
	t, err := p.documentType(query.Type)
	if err != nil {
		return "", err
	}
	register, err := series.Open(p.product, t)
	if err != nil {
		return "", err
	}
	return register.Next(query.Near)
}

func (p *Project) documentType(name string) (*config.Type, error) {
	c := p.own.Config
	if t := c.Type(name); t != nil {
		return t, nil
	}
	var names []string
	for i, t := range c.Types {
		if words.Same(t.Name, name) || words.Same(t.Label, name) {
			return &c.Types[i], nil
		}
		names = append(names, t.Name)
	}
	if names == nil {
		return nil, fmt.Errorf("there is no type of document item; add one under types in %s", config.FileName)
	}
	return nil, fmt.Errorf("%q is no type of document item; give %s", name, words.Either(names))
}

// FromRoot returns the path from the root of one that starts at the folder that was opened.
func (p *Project) FromRoot(typed string) string { return p.product.FromRoot(typed) }

// RenameQuery asks what giving an item another ID would write.
type RenameQuery struct {
	Old, New string
	// At is a place in the item that is meant, if Old is declared several times or in several folders.
	// Its Line may be 0. It counts for nothing where Old names one item.
	At trace.Place
}

// Rename answers the query. It fails if the rename would change the graph in any way that it does not list.
func (p *Project) Rename(query RenameQuery) (*report.Rename, error) {
	if p.product.AcrossRepos {
		alone, err := p.product.Scoped(false)
		if err != nil {
			return nil, err
		}
		defer alone.Close()
		return projectOf(alone).Rename(query)
	}
	item, err := p.toRename(query)
	if err != nil {
		return nil, err
	}
	return rename.Plan(p.product, item, query.At, strings.TrimSpace(query.New))
}

func (p *Project) toRename(query RenameQuery) (*trace.Item, error) {
	found := p.named(query.Old)
	isElsewhere := func(item *trace.Item) bool { return item.Path != query.At.Path }
	if there := slices.DeleteFunc(slices.Clone(found), isElsewhere); len(there) == 1 {
		found = there
	}
	if len(found) != 1 {
		lines := append([]string{p.explainUnseen(query.Old, found)}, p.whereUnseenMayBe()...)
		return nil, errors.New(strings.Join(lines, "\n  "))
	}
	return found[0], nil
}

// Rewrites returns the bytes that a rename gives each saved file.
func (p *Project) Rewrites(r *report.Rename) ([]report.Rewrite, error) {
	return rename.Rewrites(p.own, r)
}

package render

import (
	"cmp"
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file holds the phrases that several reports share.

const (
	scope        = "this repo only"
	noneObserved = "none observed here"
)

// Kind says what an item is, in the words of every format: "automated test, unit".
func Kind(item *trace.Item) string {
	if item.Type == trace.TypeUnknown {
		return "cited here, NOT VERIFIED"
	}
	kind := item.Label
	if item.Level != "" {
		kind += ", " + item.Level
	}
	if item.Withdrawn {
		kind += ", withdrawn"
	}
	switch {
	case item.Repo == "":
		return kind
	case item.External:
		return kind + ", cited in sibling " + item.Repo
	case item.Pin == "":
		return kind + ", in sibling " + item.Repo + ", not pinned"
	}
	return kind + ", in sibling " + item.Repo + ", pinned to " + item.Pin
}

// Reach says how far a report looked: "this repo only", or "across 3 repositories".
func Reach(s report.Scope) string {
	if !s.AcrossRepos {
		return scope
	}
	read := 1 + len(where(s.Siblings, func(sibling report.Sibling) bool { return sibling.Read }))
	all := 1 + len(s.Siblings)
	if read < all {
		return fmt.Sprintf("across %d of %s", read, words.Count(all, "repository"))
	}
	return "across " + words.Count(read, "repository")
}

// Followed says whose links a report follows.
func Followed(s report.Scope) string {
	whose := "this repository"
	if s.AcrossRepos {
		whose += " and the siblings that were read"
	}
	return "Only links written in " + whose + " are followed. No path found means not observed, never safe."
}

func place(path string, line int) string { return trace.Place{Path: path, Line: line}.String() }

// PlaceOf is "" for an item whose ID says where it is, or whose place is unknown.
func PlaceOf(item *trace.Item) string {
	if item.IsCode() || item.Path == "" {
		return ""
	}
	return item.Place().String()
}

// Caveat says why a link gives no coverage, if it gives none.
func Caveat(link *trace.Link) string {
	switch {
	case link.Assumption:
		return "assumption"
	case link.Outdated:
		return "outdated"
	}
	return ""
}

// CaveatTo is Caveat for a matrix, where a link to a withdrawn item counts too.
func CaveatTo(link *trace.Link, other *trace.Item) string {
	if other.Withdrawn {
		return cmp.Or(Caveat(link), "withdrawn")
	}
	return Caveat(link)
}

func spaced[Slug ~string](slug Slug) string { return strings.ReplaceAll(string(slug), "_", " ") }

// Verdicts finds each item's verdict. One that was not judged has the zero value.
type Verdicts map[trace.Ref]report.Verdict

// VerdictsOf indexes the verdicts of a report.
func VerdictsOf(list []report.Verdict) Verdicts {
	all := make(Verdicts, len(list))
	for _, v := range list {
		all[v.Ref()] = v
	}
	return all
}

// KindOf says what a finding counts as: its kind, or "waived".
func KindOf(f trace.Finding) string {
	if f.Waiver != nil {
		return string(report.StateWaived)
	}
	return string(f.Kind)
}

func verdictWords(v report.Verdict) string {
	if v.Typed {
		return string(v.Verdict) + " (typed, not measured)"
	}
	return string(v.Verdict)
}

func (v Verdicts) item(item *trace.Item) Span { return Span{Kind: ItemSpan, Item: item, Verdicts: v} }

func itemRows(items []*trace.Item, v Verdicts) []Row {
	return each(items, func(item *trace.Item) Row { return itemRow(item, v) })
}

func itemRow(item *trace.Item, v Verdicts, details ...Line) Row {
	return Row{Head: line("%s", v.item(item)), Details: details}
}

// describe spells out an ItemSpan for text and Markdown, which differ in what comes before the title.
func describe(s Span, beforeTitle string, write func(Span) string) string {
	text := write(code(s.Item.Name()))
	if s.Item.Title != "" {
		text += beforeTitle + write(plain(s.Item.Title))
	}
	verdict := verdictWords(s.Verdicts[s.Item.Ref()])
	for _, fact := range []Span{plain(Kind(s.Item)), code(PlaceOf(s.Item)), plain(verdict)} {
		if fact.Text != "" {
			text += " · " + write(fact)
		}
	}
	return text
}

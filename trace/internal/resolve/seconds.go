package resolve

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// ends is a link without its place.
type ends struct {
	kind     string
	from, to trace.Ref
}

func endsOf(link *trace.Link) ends { return ends{link.Kind, link.Downstream(), link.Upstream()} }

// linkSeconds adds the links that second places give, and that the items themselves do not.
//
// An index or a matrix may be out of date. So it gives links only of a sort that is written nowhere
// else, as when a team keeps its links in a matrix, and any other that it adds is reported.
func (l *linker) linkSeconds(seconds []owner) {
	if len(seconds) == 0 {
		return
	}
	written := map[ends]bool{}
	for _, link := range l.links {
		written[endsOf(link)] = true
		written[l.sortOf(link)] = true
	}
	for _, second := range seconds {
		first := len(l.links)
		found := len(l.findings)
		l.linkAll(second)
		// The columns of an index are named loosely.
		isMisfit := func(f trace.Finding) bool { return second.isIndex && f.Code == codes.WrongTypes }
		l.findings = l.findings[:found+len(slices.DeleteFunc(l.findings[found:], isMisfit))]
		added := slices.DeleteFunc(l.links[first:], func(link *trace.Link) bool {
			isNew := !written[endsOf(link)]
			if isNew && second.isIndex && written[l.sortOf(link)] {
				l.findings = append(l.findings, unwritten(link))
				return true
			}
			written[endsOf(link)] = true
			return !isNew
		})
		l.links = l.links[:first+len(added)]
		l.hasSeconds = l.hasSeconds || len(added) > 0
	}
}

// sortOf returns a link's kind with the types at its ends, in a form that no link has.
func (l *linker) sortOf(link *trace.Link) ends {
	typeOf := func(ref trace.Ref) trace.Ref {
		if item := l.catalog.byID[ref.ID]; item != nil && ref.Repo == "" {
			return trace.Ref{Repo: item.Type}
		}
		return trace.Ref{}
	}
	return ends{link.Kind, typeOf(link.Downstream()), typeOf(link.Upstream())}
}

func unwritten(link *trace.Link) trace.Finding {
	found := finding.In(codes.UnwrittenLink, link.Place(), link.From,
		finding.Say("this gives the link %s from %s to %s, which neither of them has", link.Kind, link.From, link.To),
		"write the link in the item, or correct it here")
	found.Setting = finding.Exclusion(link.Path+" gives links that the items do not", link.Path)
	return found
}

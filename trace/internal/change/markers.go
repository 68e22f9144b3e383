package change

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/report"
)

// mark is a link from a file or from a test in it.
type mark struct {
	*trace.Link
	to *trace.Item
	// symbol names the innermost symbol that it stands in, or its test. It is "" for one of the file as a whole.
	symbol string
	// definition is the one of that symbol which it stands in.
	definition symbols.Overload
	onTest     bool
}

// markers is those of one file.
type markers []mark

// changedCodeItems returns the components and tests of the changed files, on both sides.
func (d *Diff) changedCodeItems() (before, after map[string][]*trace.Item) {
	before = codeItems(d.Before.Trace, func(file string) bool { return d.byOld[file] != nil })
	return before, codeItems(d.After.Trace, func(file string) bool { return d.byNew[file] != nil })
}

// codeItems returns the components and tests of the wanted files, by those.
func codeItems(g *trace.Graph, isWanted func(file string) bool) map[string][]*trace.Item {
	byPath := map[string][]*trace.Item{}
	for _, item := range g.Items() {
		if item.IsCode() && item.IsLocal() && isWanted(item.Path) {
			byPath[item.Path] = append(byPath[item.Path], item)
		}
	}
	return byPath
}

// testName returns a test's name within its file, or "" for an item that is a whole file.
func testName(item *trace.Item) string { return strings.TrimPrefix(item.ID[len(item.Path):], "::") }

func markersOf(g *trace.Graph, items []*trace.Item, unit *symbols.Unit) markers {
	var all markers
	for _, item := range items {
		for link, to := range g.LinksFrom(item.Ref()) {
			m := mark{Link: link, to: to, symbol: testName(item)}
			m.onTest = m.symbol != ""
			if !m.onTest && link.Path == item.Path {
				m.symbol, m.definition = innermost(unit, link.Line)
			}
			all = append(all, m)
		}
	}
	return all
}

// innermost returns "" for a line outside all symbols.
func innermost(unit *symbols.Unit, line int) (name string, best symbols.Overload) {
	for _, s := range symbolsOf(unit) {
		if line < s.FirstLine || s.LastLine < line {
			continue
		}
		for _, d := range s.Definitions() {
			isNarrower := name == "" || d.LastLine-d.FirstLine <= best.LastLine-best.FirstLine
			if d.FirstLine <= line && line <= d.LastLine && isNarrower {
				name, best = s.Name, d
			}
		}
	}
	return name, best
}

func (ms markers) where(keep func(mark) bool) markers {
	return slices.DeleteFunc(slices.Clone(ms), func(m mark) bool { return !keep(m) })
}

// within reports whether a symbol is another, or is nested in it.
func within(name, outer string) bool { return name == outer || strings.HasPrefix(name, outer+"::") }

// of returns a symbol's own markers, else those of the nearest symbol around it that has any, else the file's.
func (ms markers) of(symbol string) markers {
	found := ms.where(func(m mark) bool { return within(m.symbol, symbol) })
	for at := strings.LastIndex(symbol, "::"); len(found) == 0 && at > 0; at = strings.LastIndex(symbol, "::") {
		symbol = symbol[:at]
		found = ms.where(func(m mark) bool { return m.symbol == symbol })
	}
	if len(found) == 0 {
		return ms.ofFile()
	}
	return found
}

// ofEdited is of for a symbol that differs from its other version, which may be nil. Where each overload
// that was edited has markers of its own, those of the others are left out.
func (ms markers) ofEdited(symbol, other *symbols.Symbol) markers {
	if symbol == nil {
		return nil
	}
	all, edited := ms.of(symbol.Name), onlyIn(symbol, other)
	if len(edited) == 0 && len(onlyIn(other, symbol)) > 0 {
		return nil
	}
	isUnmarked := func(d symbols.Overload) bool {
		return !slices.ContainsFunc(all, func(m mark) bool { return m.definition == d })
	}
	if len(edited) == 0 || slices.ContainsFunc(edited, isUnmarked) {
		return all
	}
	return all.where(func(m mark) bool { return m.symbol != symbol.Name || slices.Contains(edited, m.definition) })
}

// onlyIn returns the definitions of a symbol that its other version lacks.
func onlyIn(symbol, other *symbols.Symbol) []symbols.Overload {
	return slices.DeleteFunc(slices.Clone(symbol.Definitions()), func(d symbols.Overload) bool {
		return slices.ContainsFunc(other.Definitions(), func(same symbols.Overload) bool { return same.Digest == d.Digest })
	})
}

// ofFile returns the markers outside all symbols. Where there are none, unmarked code may serve any of the marked functions.
func (ms markers) ofFile() markers {
	if found := ms.where(func(m mark) bool { return m.symbol == "" }); len(found) > 0 {
		return found
	}
	return ms.where(func(m mark) bool { return !m.onTest })
}

// without returns the markers whose relation the other side of the file does not have.
func (ms markers) without(other markers) markers {
	return ms.where(func(m mark) bool {
		return !slices.ContainsFunc(other, func(o mark) bool {
			return o.Kind == m.Kind && o.to.Repo == m.to.Repo && o.to.StableID() == m.to.StableID() && (!m.onTest || o.symbol == m.symbol)
		})
	})
}

// verb words a status for a sentence such as "refund, removed in payments.py".
func verb(status report.Status) string {
	switch status {
	case report.StatusAdded:
		return "added"
	case report.StatusDeleted:
		return "removed"
	default:
		return "changed"
	}
}

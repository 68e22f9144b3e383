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
	onTest bool
}

// markers is those of one file.
type markers []mark

// codeItems returns a graph's components and tests by their files.
func codeItems(g *trace.Graph) map[string][]*trace.Item {
	byPath := map[string][]*trace.Item{}
	for _, item := range g.Items() {
		if item.IsCode() && item.IsLocal() {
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
				m.symbol = innermost(unit, link.Line)
			}
			all = append(all, m)
		}
	}
	return all
}

func innermost(unit *symbols.Unit, line int) string {
	var best *symbols.Symbol
	for _, s := range symbolsOf(unit) {
		if s.FirstLine <= line && line <= s.LastLine && (best == nil || s.LastLine-s.FirstLine <= best.LastLine-best.FirstLine) {
			best = s
		}
	}
	if best == nil {
		return ""
	}
	return best.Name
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

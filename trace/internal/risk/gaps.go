package risk

import (
	"fmt"
	"math"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/report"
)

// gap is something unread that may hide a link or an edge.
type gap struct {
	report.Doubt
	// kind is "" for a gap in the trace.
	kind report.GapKind
	// place is nil for a whole repository. first and last bound the lines in it.
	place       *place
	first, last int
	hidesItems  bool
}

func (l *Loader) addGaps(r *repository, from Repository) {
	for _, doubt := range from.Doubts {
		l.s.opaqueGaps = append(l.s.opaqueGaps, &gap{Doubt: doubt})
	}
	for _, u := range from.Unread {
		if p := l.place(r, u.Path); u.Traced || p.family() != "" || read.IsProse(u.Path) {
			doubt := report.Doubt{
				Code: "file-unread", Message: fmt.Sprintf("%s is not read: %s", p.shown, u.Cause), Fix: u.Fix,
			}
			l.s.opaqueGaps = append(l.s.opaqueGaps, &gap{Doubt: doubt, place: p})
		}
	}
	texts := &textCache{read: from.ReadText}
	for _, f := range from.Findings {
		if code := f.Code; code != codes.UnreadableFile && (code.Has(codes.DropsLinks) || code.Has(codes.HidesItems)) {
			l.addFault(r, f, texts)
		}
	}
	for i := 0; from.Code != nil && i < len(from.Code.Gaps); i++ {
		l.addCodeGap(r, from.Code.Gaps[i], texts)
	}
}

// newGap adds a gap in a file.
func (l *Loader) newGap(r *repository, file string, line int) *gap {
	g := &gap{place: l.s.nodes[l.file(r, file)].place, first: line, last: line}
	g.place.gaps = append(g.place.gaps, g)
	return g
}

// addFault takes a finding to hide a link to each ID in the lines that it kept from being read.
func (l *Loader) addFault(r *repository, f trace.Finding, texts *textCache) {
	g := l.newGap(r, f.Path, f.Line)
	g.Doubt = report.Doubt{
		Code: "link-unread", Message: fmt.Sprintf("%s:%d: %s", g.place.shown, f.Line, f.Message), Fix: f.Fix,
	}
	code := f.Code
	g.hidesItems = code.Has(codes.HidesItems) && read.MayBeDocument(f.Path)
	if g.hidesItems && code != codes.BrokenTableRow {
		g.last = l.endOfSection(g.place, f.Line)
	}
	names := append([]string{f.ID}, f.Candidates...)
	// The other IDs beside an unknown or ambiguous one were read.
	if code != codes.UnknownID && code != codes.AmbiguousID {
		if _, read := texts.of(f.Path); !read {
			l.s.opaqueGaps = append(l.s.opaqueGaps, g)
		}
		names = append(names, idsIn(texts.linesOf(g.first, g.last))...)
	}
	for _, name := range names {
		l.suspects.add(clue{byID, "", foldID(name)}, g)
	}
}

// endOfSection returns the last line before the next item that was read.
func (l *Loader) endOfSection(p *place, line int) int {
	end := math.MaxInt
	for _, id := range p.members {
		if n := &l.s.nodes[id]; n.item != nil && int(n.line) > line {
			end = min(end, int(n.line)-1)
		}
	}
	return end
}

func (l *Loader) addCodeGap(r *repository, found report.CodeGap, texts *textCache) {
	if found.File == "" {
		l.s.opaqueGaps = append(l.s.opaqueGaps, &gap{Doubt: codeDoubt(found, r.name)})
		return
	}
	if found.Kind == report.GapNoAdapter && l.place(r, found.File).isCovered {
		return
	}
	g := l.newGap(r, found.File, found.Line)
	g.kind = found.Kind
	g.Doubt = codeDoubt(found, g.place.shown)
	if found.Line > 0 {
		if named := l.suspects.addImport(g, found.Name); !named {
			l.s.namelessImports = append(l.s.namelessImports, fmt.Sprintf("%s:%d", g.place.shown, found.Line))
		}
		return
	}
	g.last = math.MaxInt
	if found.Kind == report.GapContract {
		l.suspects.add(clue{way: byBeingRoute, word: codegraph.RouteNode}, g)
		return
	}
	text, read := texts.of(found.File)
	switch {
	case read && (g.place.family() != "" || found.Kind == report.GapNoAdapter):
		l.suspects.addSource(g, text)
	case found.Kind == report.GapUnparsed || g.place.language.Family.HasAdapter():
		l.s.opaqueGaps = append(l.s.opaqueGaps, g)
	}
}

func codeDoubt(found report.CodeGap, where string) report.Doubt {
	doubt := func(fix, format string, args ...any) report.Doubt {
		return report.Doubt{Code: "code-" + string(found.Kind), Message: fmt.Sprintf(format, args...), Fix: fix}
	}
	switch found.Kind {
	case report.GapUnparsed:
		return doubt("correct it, or exclude it", "%s did not parse", where)
	case report.GapNoAdapter:
		return doubt("give a fragment that covers it, or exclude it", "no adapter reads %s", where)
	case report.GapUnresolved:
		return doubt("correct the import, or exclude the file", "%s:%d: the import of %s did not resolve", where,
			found.Line, found.Name)
	case report.GapDynamic:
		return doubt("import by a literal name, or exclude the file", "%s:%d: an import is worked out at run time: %s",
			where, found.Line, found.Name)
	case report.GapContract:
		return doubt("correct it, or exclude it", "the contract %s did not parse, or has a format that is not read",
			where)
	case report.GapNoFragment:
	}
	if where != "" {
		where = " of " + where
	}
	return doubt("have its tool write it again", "the fragment %s%s is missing, unavailable or out of date", found.Name,
		where)
}

// hidesDependantsOf reports whether a gap in a node's own file leaves unknown what depends on the node.
func (g *gap) hidesDependantsOf(n *node, isTarget bool) bool {
	switch g.kind {
	case report.GapNoAdapter:
		return n.kind != codegraph.TestNode && (isTarget || g.place.family() != lang.Scripts)
	case report.GapContract:
		return true
	case report.GapUnparsed:
		// An import of a file is seen however little of the file is.
		return n.kind != codegraph.TestNode && (isTarget || !n.isFile())
	default:
		return g.hidesItems && isTarget && n.isFile()
	}
}

// hidesDependenciesOf reports whether a gap in a node's own file leaves unknown what the node depends on.
func (g *gap) hidesDependenciesOf(n *node) bool {
	if n.item == nil || n.item.LastLine == 0 || g.kind != "" {
		return true
	}
	return g.first <= n.item.LastLine && n.item.FirstLine <= g.last
}

// couldHideDependant reports whether what could not be read might use something that the walk reached.
func (g *gap) couldHideDependant(reached map[*place]bool, anyItem bool) bool {
	if g.place == nil || (anyItem && (g.kind == "" || g.place.family() != "")) {
		return true
	}
	// A manifest or a tsconfig.json decides how the code below it resolves.
	below := strings.TrimPrefix(path.Dir(g.place.path)+"/", "./")
	isSettings := g.kind != "" && g.place.family() == ""
	isFolder := g.kind == "" && path.Ext(g.place.path) == ""
	for p := range reached {
		governed := isSettings && p.repository == g.place.repository && strings.HasPrefix(p.path, below)
		if p == g.place || (p.family() != "" && (governed || isFolder || p.family() == g.place.family())) {
			return true
		}
	}
	return false
}

// textCache reads a file once for its gaps, which come one after another.
type textCache struct {
	read       func(string) (string, error)
	path, text string
	lines      []string
	err        error
}

func (c *textCache) of(file string) (text string, read bool) {
	if c.read != nil && file != c.path {
		c.path = file
		c.text, c.err = c.read(file)
		c.lines = nil
	}
	return c.text, c.read != nil && c.err == nil
}

// linesOf returns part of the file that was asked for last.
func (c *textCache) linesOf(first, last int) string {
	if c.lines == nil {
		c.lines = slices.Collect(strings.Lines(c.text))
	}
	last = min(last, len(c.lines))
	return strings.Join(c.lines[min(max(first-1, 0), last):last], "")
}

package risk

import (
	"path"
	"slices"
	"strings"
	"sync"
	"unicode"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/report"
)

// This file tells which gaps can bear on what. Text that was not understood can depend only on what it names.

// clue is a word in a gap, and the way in which it may name a node.
type clue struct {
	way way
	// family is an ID.
	family string
	word   string
}

type way uint8

const (
	byID way = iota
	// byModule is a file's moduleName, byFolder the name of its folder, and byFile its whole name.
	byModule
	byFolder
	byFile
	bySymbol
	// byBeingRoute needs no name: any route may serve a contract that was not read.
	byBeingRoute
)

// suspects holds the gaps in which each clue is found.
type suspects map[clue][]*gap

func (s suspects) add(c clue, g *gap) {
	if gaps := s[c]; c.word != "" && (len(gaps) == 0 || gaps[len(gaps)-1] != g) {
		c.word = strings.Clone(c.word)
		s[c] = append(gaps, g)
	}
}

var (
	fileName = lazy.Regexp(`[\pL\pN_.-]+\.[\pL\pN]+`)
	// literal is a string, and hole what is put into one.
	literal    = lazy.Regexp("\"[^\"]*\"|'[^']*'|`[^`]*`")
	hole       = lazy.Regexp(`\$?\{[^}]*\}|%s|\.[cm]?[jt]sx?\b|\.(json|h|hpp)\b`)
	fileSuffix = lazy.Regexp(`([\pL\pN])(\.[\pL\pN-]+)+`)
	idLike     = lazy.Regexp(`[\pL\pN]+([-–_.~][\pL\pN]+)*`)
	idJoiner   = sync.OnceValue(func() *strings.Replacer { return strings.NewReplacer("- ", "-", " -", "-", "..", " ") })
)

// addSource notes what a file that was not parsed names.
func (s suspects) addSource(g *gap, text string) {
	if g.place.language.Family.HasAdapter() {
		for word := range wordsOf(text) {
			s.add(clue{bySymbol, g.place.family(), word}, g)
		}
	}
	for _, c := range filesNamedIn(g.place.path, text) {
		s.add(c, g)
	}
}

func cluesFrom(way way, family string, words []string) []clue {
	clues := make([]clue, len(words))
	for i, word := range words {
		clues[i] = clue{way, family, word}
	}
	return clues
}

// filesNamedIn returns the clues to files in the text of a file.
func filesNamedIn(file, text string) []clue {
	family := &lang.Of(file).Family
	if !family.HasAdapter() {
		return cluesFrom(byFile, "", fileName().FindAllString(text, -1))
	}
	if family.NamesImports {
		text = importLines(text)
	}
	var modules []string
	switch {
	case family.QuotesImports:
		for _, written := range literal().FindAllString(text, -1) {
			modules = append(modules, lastName(written))
		}
	case family.ImportsFolders:
		modules = append(moduleWordsOf(text), moduleName(file))
	default:
		modules = moduleWordsOf(text)
	}
	return cluesFrom(byModule, family.ID, modules)
}

// addImport notes the last name in an import that was not followed. One that is all worked out at run time has none.
func (s suspects) addImport(g *gap, written string) (named bool) {
	if g.kind == report.GapDynamic {
		written = strings.Join(literal().FindAllString(written, -1), " ")
	}
	name := lastName(written)
	s.add(clue{byModule, g.place.family(), name}, g)
	if g.kind == report.GapDynamic {
		s.add(clue{byFolder, g.place.family(), name}, g)
	}
	return name != ""
}

// lastName returns the moduleName of what an import leads to, or "".
func lastName(written string) string {
	written = hole().ReplaceAllString(written, " ")
	// In a path, as against a dotted name, "a.service" is the file whose moduleName is "a".
	if strings.Contains(written, "/") {
		written = fileSuffix().ReplaceAllString(written, "$1")
	}
	words := slices.DeleteFunc(moduleWordsOf(written), func(w string) bool { return w == "index" })
	if len(words) == 0 {
		return ""
	}
	return words[len(words)-1]
}

// idsIn returns all that could be an ID, and its tails, since one may follow a prefix as in "Tests_REQ_1".
func idsIn(text string) []string {
	var ids []string
	for _, id := range idLike().FindAllString(idJoiner().Replace(text), -1) {
		for at, r := range id {
			if at == 0 || r == '_' {
				ids = append(ids, id[at:])
			}
		}
	}
	return ids
}

// foldID keeps of an ID what a slip of the hand leaves alone: its letters and digits, without a folder,
// a revision or leading zeros.
func foldID(id string) string {
	id = withoutPadding(path.Base(id))
	if at := strings.LastIndexByte(id, '~'); strings.Count(id, "~") > 1 {
		id = id[:at]
	}
	return strings.Map(func(r rune) rune {
		if unicode.IsLetter(r) || unicode.IsDigit(r) {
			return unicode.ToLower(r)
		}
		return -1
	}, id)
}

// withoutPadding drops the zeros that start a number after other text.
func withoutPadding(id string) string {
	isDigit := func(at int) bool { return at < len(id) && id[at] >= '0' && id[at] <= '9' }
	kept := make([]byte, 0, len(id))
	isPadding := false
	for at := range len(id) {
		isPadding = at > 0 && (isPadding || !isDigit(at-1)) && id[at] == '0' && isDigit(at+1)
		if !isPadding {
			kept = append(kept, id[at])
		}
	}
	return string(kept)
}

// cluesOf returns the ways in which a gap could name a node.
func cluesOf(n *node) []clue {
	p := n.place
	switch {
	case n.kind == "":
		return []clue{{byID, "", foldID(n.id)}}
	case n.isFile():
		return []clue{
			{byModule, p.family(), moduleName(p.path)}, {byFolder, p.family(), path.Base(path.Dir(p.path))},
			{byFile, "", path.Base(p.path)},
		}
	case n.kind == codegraph.RouteNode:
		return []clue{{way: byBeingRoute, word: n.kind}}
	case n.kind == codegraph.SymbolNode && p.language.Family.FollowsUses:
		// A method is reached through its class, whose name says more.
		return []clue{{bySymbol, p.family(), n.label}}
	}
	return nil
}

// addHiddenRelations has the file of each gap depend, doubtfully, on each node that the gap names.
func (l *Loader) addHiddenRelations() {
	for i := 0; i < len(l.s.nodes) && len(l.suspects) > 0; i++ {
		n := &l.s.nodes[i]
		for _, c := range cluesOf(n) {
			for _, g := range l.suspects[c] {
				isImport := g.kind == report.GapUnresolved || g.kind == report.GapDynamic
				if (g.place == n.place && c.way != byID) || (isImport && g.place.repository != n.place.repository) {
					continue
				}
				l.s.relations = append(l.s.relations, relation{
					from: g.place.file, to: nodeID(i), kind: "names",
					evidence: g.Message, path: g.place.shown, line: int32(g.first),
					strength: doubtful, gap: g, oneWay: true,
					coarse: g.kind != report.GapUnparsed || !g.place.language.Family.FollowsUses,
				})
			}
		}
	}
}

// moduleName is the word by which other files import a file.
func moduleName(file string) string {
	stem := cut.Before(path.Base(file), ".")
	isIndex := func(family lang.Family) bool { return stem != "" && stem == family.IndexFile }
	if lang.Of(file).Family.ImportsFolders || slices.ContainsFunc(lang.Families(), isIndex) {
		return path.Base(path.Dir(file))
	}
	return stem
}

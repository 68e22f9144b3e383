package change

import (
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/codegraph"
	"github.com/tracemark/tracemark/trace/internal/cut"
	"github.com/tracemark/tracemark/trace/internal/risk"
	"github.com/tracemark/tracemark/trace/internal/symbols"
	"github.com/tracemark/tracemark/trace/internal/syntax"
	"github.com/tracemark/tracemark/trace/report"
)

// This file finds the users of a change that the code graph has no edge for.

// setAtLoad returns the variables that a changed function such as Go's init names, since it may set them.
func (d *Diff) setAtLoad(f *File) (variables []risk.Code) {
	unit := d.After.unit(f.now)
	if unit == nil || !f.hasSymbol(unit.Language().Symbols.RunsAtLoad) {
		return nil
	}
	for edge, used := range d.After.Code.Outgoing(d.After.Code.Symbol(f.now, unit.Language().Symbols.RunsAtLoad)) {
		symbol := symbolIn(d.After.unit(used.Path()), used.Label)
		if edge.Kind == codegraph.Reads && symbol != nil && symbol.Kind == syntax.Variable {
			variables = append(variables, risk.Code{Path: used.Path(), Symbol: symbol.Name})
		}
	}
	return variables
}

// usersByInterface returns the users of each interface that asks for a method with the name of a changed one.
func (d *Diff) usersByInterface() []risk.User {
	isChanged := map[string]bool{}
	for _, f := range d.Files {
		for _, symbol := range f.Symbols {
			if strings.Contains(symbol.Name, "::") {
				isChanged[shortName(symbol.Name)] = true
			}
		}
	}
	var interfaces []risk.Code
	for _, path := range slices.Sorted(maps.Keys(d.After.Code.Units)) {
		for _, symbol := range d.After.Code.Units[path].Symbols {
			if slices.ContainsFunc(symbol.Methods, func(name string) bool { return isChanged[name] }) {
				interfaces = append(interfaces, risk.Code{Path: path, Symbol: symbol.Name})
			}
		}
	}
	users := d.After.usersOf(interfaces)
	for i := range users {
		users[i].Status = report.PossiblyAffected
	}
	return users
}

func shortName(symbol string) string {
	_, name := cut.Last("::"+symbol, "::")
	return name
}

// definition is one of a symbol's.
type definition struct {
	symbol string
	symbols.Overload
}

// addNamers adds the code in a changed file that names a changed symbol, and what names that in turn.
// It is for the languages in which the code graph follows only imports.
func (r *reacher) addNamers(f *File) {
	unit := r.After.unit(f.now)
	if unit == nil || unit.Language().Family.FollowsUses || f.whole || f.TopLevel {
		return
	}
	text, _ := r.After.Files.ReadPath(f.now) // It has been read for its symbols.
	lines := strings.Split(text, "\n")
	var todo []risk.User
	for _, symbol := range f.Symbols {
		todo = append(todo, userAt(f.now, symbol.Name))
	}
	isSeen := map[definition]bool{}
	for ; len(todo) > 0; todo = todo[1:] {
		used := todo[0]
		for _, namer := range namersOf(shortName(used.Symbol), unit, lines) {
			if isSeen[namer] {
				continue
			}
			isSeen[namer] = true
			user := userAt(f.now, namer.symbol)
			user.Line = unit.Symbol(namer.symbol).Line
			user.Via = append(slices.Clone(used.Via), report.Step{
				From: used.ID, To: user.ID, Kind: "names", Direction: report.Incoming, Confidence: string(report.Heuristic),
				Evidence: "has the word " + shortName(used.Symbol), Path: f.now, Line: namer.FirstLine,
			})
			r.addNamer(user, namer, unit)
			todo = append(todo, user)
		}
	}
}

func userAt(path, symbol string) risk.User {
	user := risk.User{Code: risk.Code{Path: path, Symbol: symbol}}
	user.RiskNode = report.RiskNode{ID: path + "::" + symbol, Type: codegraph.TestNode, Label: codegraph.TestNode, Path: path}
	user.Status = report.PossiblyAffected
	return user
}

func (r *reacher) addNamer(user risk.User, namer definition, unit *symbols.Unit) {
	if unit.Symbol(namer.symbol).Kind == syntax.TestCase {
		r.addTest(user)
		return
	}
	marks := r.markersIn(user.Path).ofUser(namer.symbol)
	own := marks.where(func(m mark) bool { return m.symbol == namer.symbol && m.definition == namer.Overload })
	if len(own) > 0 {
		marks = own
	}
	r.addMarked(user, marks)
}

// namersOf returns the definitions whose code has a word, other than as their own name.
func namersOf(word string, unit *symbols.Unit, lines []string) (namers []definition) {
	counts := map[definition]int{}
	for i, line := range lines {
		code := strings.TrimSpace(line)
		isComment := strings.HasPrefix(code, "//") || strings.HasPrefix(code, "/*") || strings.HasPrefix(code, "* ")
		if isComment || !strings.Contains(code, word) {
			continue
		}
		var d definition
		d.symbol, d.Overload = innermost(unit, i+1)
		for found := range strings.FieldsFuncSeq(code, func(r rune) bool { return r < 128 && !syntax.IsWordByte(byte(r)) }) {
			if found != word || d.symbol == "" {
				continue
			}
			counts[d]++
			if (counts[d] > 1 || shortName(d.symbol) != word) && !slices.Contains(namers, d) {
				namers = append(namers, d)
			}
		}
	}
	return namers
}

package symbols

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/lang"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// unitReader makes a Unit of a survey.
type unitReader struct {
	*syntax.Survey
	*Unit
	language *lang.Language
	// These hold, for each byte, its innermost symbol and its innermost function, as positions plus one.
	symbolAt, functionAt []int32
	// outer holds the function around each function in the same way. outer[0] is unused.
	outer []int32
	// typesAt holds the text that gives each class its bases.
	typesAt  map[*Symbol]syntax.Span
	bindings map[scoped]*binding
	// spansOf holds the text of each definition of each symbol.
	spansOf map[*Symbol][]syntax.Span
	// implied holds what counts as a symbol's code without standing in it.
	implied map[*Symbol]string
}

// ownerAt returns the innermost symbol that holds an offset, or nil.
func (r *unitReader) ownerAt(offset int) *Symbol {
	if i := r.symbolAt[offset]; i > 0 {
		return r.Symbols[i-1]
	}
	return nil
}

func (r *unitReader) readSymbols() {
	size := len(r.Text) + 1
	r.symbolAt = make([]int32, size)
	r.functionAt = make([]int32, size)
	r.byName = map[string]*Symbol{}
	r.typesAt = map[*Symbol]syntax.Span{}
	r.spansOf = map[*Symbol][]syntax.Span{}
	r.implied = map[*Symbol]string{}
	r.bindings = map[scoped]*binding{}
	r.nestFunctions()
	r.defineTests()
	slices.SortStableFunc(r.Definitions, func(a, b syntax.Definition) int { return syntax.ByStart(a.Span, b.Span) })
	positions := map[string]int32{}
	for _, d := range r.Definitions {
		if function := r.functionAround(d); function > 0 && d.Kind != syntax.TestCase {
			r.bind(d.Name, function)
		} else if r.isSymbol(d) {
			r.addSymbol(d, positions)
		}
	}
}

func (r *unitReader) nestFunctions() {
	functions := slices.Clone(r.Closures)
	for _, d := range r.Definitions {
		if d.Kind == syntax.Function && !d.IsAssigned {
			functions = append(functions, d.Span)
		}
	}
	slices.SortFunc(functions, syntax.ByStart)
	r.outer = make([]int32, len(functions)+1)
	for i, function := range functions {
		r.outer[i+1] = r.functionAt[function.Start]
		syntax.Fill(r.functionAt, function, int32(i+1))
	}
}

func (r *unitReader) functionAround(d syntax.Definition) int32 {
	if d.Kind == syntax.Function && !d.IsAssigned {
		return r.outer[r.functionAt[d.Start]]
	}
	return r.functionAt[d.Start]
}

// defineTests gives each test the name that the trace graph knows it by.
func (r *unitReader) defineTests() {
	tests := map[int]bool{}
	names := r.TestNames(r.language.Tests.Redefines)
	var defined []syntax.Definition
	for i := range r.Scopes {
		if s := &r.Scopes[i]; s.Kind == syntax.Test {
			tests[s.At] = true
			d := syntax.Definition{Span: s.Span, Kind: syntax.TestCase, Name: names[i]}
			d.NameAt = syntax.Span{Start: s.At, End: s.At}
			defined = append(defined, d)
		}
	}
	isTest := func(d syntax.Definition) bool { return tests[d.NameAt.Start] }
	r.Definitions = append(slices.DeleteFunc(r.Definitions, isTest), defined...)
}

var requiresModule = lazy.Regexp(`^[\w$]+\s*=\s*(await\s+import|require)\s*\(`)

// isSymbol leaves out the attributes of a class, which are part of it, and the names of modules.
func (r *unitReader) isSymbol(d syntax.Definition) bool {
	if d.Kind != syntax.Variable {
		return true
	}
	isAttribute := r.language.Symbols.AttributesInClass && r.ownerAt(d.Start) != nil
	return d.Name != "_" && !isAttribute && !requiresModule().MatchString(d.In(r.Text))
}

// addSymbol makes one symbol of the definitions that share a name, such as overloads.
func (r *unitReader) addSymbol(d syntax.Definition, positions map[string]int32) {
	name := d.Name
	if owner := r.ownerAt(d.Start); owner != nil && d.Kind != syntax.TestCase && !r.language.Symbols.Flat {
		name = owner.Name + "::" + name
	}
	whole := syntax.Span{Start: r.LeadOf(r.overKeywords(d.Start), 0), End: d.End}
	if positions[name] == 0 {
		symbol := &Symbol{Name: name, Kind: d.Kind, Position: r.PositionAt(d.NameAt.Start), Methods: d.Methods}
		r.implied[symbol] = d.Implied
		symbol.FirstLine = r.LineAt(whole.Start)
		r.Symbols = append(r.Symbols, symbol)
		r.byName[name] = symbol
		r.typesAt[symbol] = d.Types
		positions[name] = int32(len(r.Symbols))
	}
	r.byName[name].LastLine = r.LineAt(max(whole.End-1, whole.Start))
	r.spansOf[r.byName[name]] = append(r.spansOf[r.byName[name]], whole)
	syntax.Fill(r.symbolAt, whole, positions[name])
}

var leadingKeywords = lazy.Regexp(`\b((export|default|declare|const|let|var|type)[ \t]+)+$`)

// overKeywords steps back over "export const", which the grammar leaves outside a definition.
func (r *unitReader) overKeywords(start int) int {
	const longest = 40
	return start - len(leadingKeywords().FindString(r.Text[max(start-longest, 0):start]))
}

package source

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
)

// unitReader makes a Unit of a survey.
type unitReader struct {
	*survey
	*Unit
	// These hold, for each byte, its innermost symbol and its innermost function, as positions plus one.
	symbolAt, functionAt []int32
	// outer holds the function around each function in the same way. outer[0] is unused.
	outer []int32
	// inert is set on the bytes of comments and literals.
	inert []bool
	// typesAt holds the text that gives each class its bases.
	typesAt  map[*Symbol]span
	bindings map[scoped]*binding
}

func fill[T any](bytes []T, s span, value T) {
	for i := s.start; i < s.end; i++ {
		bytes[i] = value
	}
}

// ownerAt returns the innermost symbol that holds an offset, or nil.
func (r *unitReader) ownerAt(offset int) *Symbol {
	if i := r.symbolAt[offset]; i > 0 {
		return r.Symbols[i-1]
	}
	return nil
}

func (r *unitReader) readSymbols() {
	size := len(r.text) + 1
	r.symbolAt, r.functionAt, r.inert = make([]int32, size), make([]int32, size), make([]bool, size)
	r.byName, r.typesAt, r.bindings = map[string]*Symbol{}, map[*Symbol]span{}, map[scoped]*binding{}
	for _, c := range r.comments {
		fill(r.inert, c.span, true)
	}
	for _, literal := range r.literals {
		fill(r.inert, literal, true)
	}
	if r.Language == JavaScript {
		r.defineAssigned()
	}
	r.nestFunctions()
	r.defineTests()
	slices.SortStableFunc(r.definitions, func(a, b definition) int { return byStart(a.span, b.span) })
	positions := map[string]int32{}
	for _, d := range r.definitions {
		if function := r.functionAround(d); function > 0 && d.kind != Test {
			r.bind(d.name, function)
		} else if r.isSymbol(d) {
			r.addSymbol(d, positions)
		}
	}
}

func (r *unitReader) nestFunctions() {
	functions := slices.Clone(r.closures)
	ends := map[int]bool{}
	for _, closure := range r.closures {
		ends[closure.end] = true
	}
	for i := range r.definitions {
		d := &r.definitions[i]
		if d.kind == Function && !d.isAssigned {
			functions = append(functions, d.span)
		}
		if d.kind == Variable && ends[d.start+len(strings.TrimSuffix(d.in(r.text), ";"))] && r.Language == JavaScript {
			d.kind, d.isAssigned = Function, true
		}
	}
	slices.SortFunc(functions, byStart)
	r.outer = make([]int32, len(functions)+1)
	for i, function := range functions {
		r.outer[i+1] = r.functionAt[function.start]
		fill(r.functionAt, function, int32(i+1))
	}
}

func (r *unitReader) functionAround(d definition) int32 {
	if d.kind == Function && !d.isAssigned {
		return r.outer[r.functionAt[d.start]]
	}
	return r.functionAt[d.start]
}

// defineTests gives each test the name that the trace graph knows it by.
func (r *unitReader) defineTests() {
	tests := map[int]bool{}
	var defined []definition
	for i := range r.scopes {
		if s := &r.scopes[i]; s.kind == test {
			tests[s.at] = true
			defined = append(defined, definition{span: s.span, kind: Test, name: r.qualifiedName(s), nameAt: span{s.at, s.at}})
		}
	}
	r.definitions = append(slices.DeleteFunc(r.definitions, func(d definition) bool { return tests[d.nameAt.start] }), defined...)
}

var requiresModule = lazy.Regexp(`^[\w$]+\s*=\s*(await\s+import|require)\s*\(`)

// isSymbol leaves out the attributes of a class, which are part of it, and the names of modules.
func (r *unitReader) isSymbol(d definition) bool {
	if d.kind != Variable {
		return true
	}
	owner := r.ownerAt(d.start)
	return d.name != "_" && (owner == nil || r.Language != Python) && !requiresModule().MatchString(d.in(r.text))
}

// addSymbol makes one symbol of the definitions that share a name, such as overloads.
func (r *unitReader) addSymbol(d definition, positions map[string]int32) {
	name := d.name
	if owner := r.ownerAt(d.start); owner != nil && d.kind != Test && r.Language != Go {
		name = owner.Name + "::" + name
	}
	whole := span{r.leadOf(r.overKeywords(d.start), 0), d.end}
	if positions[name] == 0 {
		symbol := &Symbol{Name: name, Kind: d.kind, Place: r.placeAt(d.nameAt.start), FirstLine: r.lineAt(whole.start)}
		r.Symbols, r.byName[name] = append(r.Symbols, symbol), symbol
		positions[name], r.typesAt[symbol] = int32(len(r.Symbols)), d.types
	}
	r.byName[name].LastLine = r.lineAt(max(whole.end-1, whole.start))
	fill(r.symbolAt, whole, positions[name])
}

var leadingKeywords = lazy.Regexp(`\b((export|default|declare|const|let|var|type)[ \t]+)+$`)

// overKeywords steps back over "export const", which the grammar leaves outside a definition.
func (r *unitReader) overKeywords(start int) int {
	const longest = 40
	return start - len(leadingKeywords().FindString(r.text[max(start-longest, 0):start]))
}

package lang

import (
	"fmt"
	"go/ast"
	gotoken "go/token"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// defineGo adds the types, constants and variables of one declaration.
func defineGo(found *syntax.Survey, declaration *ast.GenDecl, spanOf func(ast.Node) syntax.Span) {
	// A constant without a value repeats the last one that was written, with the next iota.
	var lastWritten string
	for position, spec := range declaration.Specs {
		switch spec := spec.(type) {
		case *ast.TypeSpec:
			found.Define(syntax.Type, spanOf(spec), spanOf(spec.Name)).Methods = methodsOf(spec.Type)
		case *ast.ValueSpec:
			if len(spec.Values) > 0 {
				afterNames := syntax.Span{Start: spanOf(spec.Names[len(spec.Names)-1]).End, End: spanOf(spec).End}
				lastWritten = strings.Join(strings.Fields(afterNames.In(found.Text)), "")
			}
			var implied string
			if declaration.Tok == gotoken.CONST && (len(spec.Values) == 0 || strings.Contains(lastWritten, "iota")) {
				implied = fmt.Sprint(lastWritten, position)
			}
			for _, name := range spec.Names {
				found.Define(syntax.Variable, spanOf(spec), spanOf(name)).Implied = implied
			}
		}
	}
}

// methodsOf returns nil for a type that is no interface.
func methodsOf(defined ast.Expr) (names []string) {
	asked, isInterface := defined.(*ast.InterfaceType)
	if !isInterface {
		return nil
	}
	for _, method := range asked.Methods.List {
		for _, name := range method.Names {
			names = append(names, name.Name)
		}
	}
	return names
}

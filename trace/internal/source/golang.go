package source

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	gotoken "go/token"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/limit"
)

// golang outlines Go with the standard library's own parser.
type golang struct{}

func (g golang) outline(text string, wantTests bool) (*outline, error) {
	s, err := g.survey(text, wantTests)
	if err != nil {
		return nil, err
	}
	return s.outline, nil
}

// survey leaves out uses, which only the type checker can resolve.
func (golang) survey(text string, wantTests bool) (*survey, error) {
	file, damaged, err := parseGo(text)
	if err != nil {
		return nil, err
	}
	o := &outline{text: text, damaged: damaged}
	found := &survey{outline: o}
	o.comments, found.literals = scanGo(text)
	spanOf := func(node ast.Node) span {
		offset := func(pos gotoken.Pos) int { return min(max(int(pos-file.FileStart), 0), len(text)) }
		return span{offset(node.Pos()), max(offset(node.Pos()), offset(node.End()))}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			s := scope{span: spanOf(node), name: node.Name.Name, at: spanOf(node.Name).start, body: spanOf(node.Type).end}
			if wantTests && isGoTest(node) {
				s.kind, s.name = test, receiverOf(node)+s.name
			}
			o.scopes = append(o.scopes, s)
			found.definitions = append(found.definitions,
				definition{span: s.span, kind: Function, name: receiverOf(node) + node.Name.Name, nameAt: spanOf(node.Name)})
		case *ast.FuncLit:
			found.closures = append(found.closures, spanOf(node))
		case *ast.ImportSpec:
			found.imports = append(found.imports, spanOf(node.Path))
		case *ast.TypeSpec:
			found.define(Type, match{whole: spanOf(node), name: spanOf(node.Name)})
		case *ast.ValueSpec:
			for _, name := range node.Names {
				found.define(Variable, match{whole: spanOf(node), name: spanOf(name)})
			}
		case *ast.CallExpr:
			whole, callee := spanOf(node), spanOf(node.Fun)
			o.calls = append(o.calls, call{whole, callee, span{callee.end, max(callee.end, whole.end)}})
			if title, ok := subtestTitle(node); ok && len(o.scopes) > 0 {
				last := &o.scopes[len(o.scopes)-1]
				last.titles = append(last.titles, title)
			}
		}
		return true
	})
	o.arrange()
	return found, nil
}

// parseGo fails only past a limit.
func parseGo(text string) (file *ast.File, damaged bool, refusal error) {
	if err := limit.Parsed.Check(int64(len(text))); err != nil {
		return nil, false, err
	}
	positions := gotoken.NewFileSet()
	file, err := parser.ParseFile(positions, "", text, parser.SkipObjectResolution|parser.AllErrors)
	// At its own limit the parser gives up, and returns an empty file.
	faults, _ := errors.AsType[scanner.ErrorList](err)
	for _, fault := range faults {
		if fault.Msg == "exceeded max nesting depth" {
			return nil, false, limit.TooDeep(fault.Pos.Line, limit.Syntax)
		}
	}
	depth := 0
	ast.Inspect(file, func(node ast.Node) bool {
		if node == nil {
			depth--
		} else if depth++; depth > limit.Syntax && refusal == nil {
			refusal = limit.TooDeep(positions.PositionFor(node.Pos(), false).Line, limit.Syntax)
		}
		return refusal == nil
	})
	return file, err != nil, refusal
}

// scanGo uses the scanner, which unlike the parser reads on past any error.
func scanGo(text string) (comments []comment, literals []span) {
	var s scanner.Scanner
	file := gotoken.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	for {
		switch pos, kind, literal := s.Scan(); kind {
		case gotoken.EOF:
			return comments, literals
		case gotoken.STRING, gotoken.CHAR:
			literals = append(literals, span{file.Offset(pos), file.Offset(pos) + len(literal)})
		case gotoken.COMMENT:
			comments = append(comments, comment{span: span{file.Offset(pos), file.Offset(pos) + len(literal)}})
		default:
		}
	}
}

// isGoTest follows "go test", and testify for methods of a suite.
func isGoTest(function *ast.FuncDecl) bool {
	for _, prefix := range []string{"Test", "Fuzz", "Example"} {
		if rest, found := strings.CutPrefix(function.Name.Name, prefix); found {
			next, _ := utf8.DecodeRuneInString(rest)
			return !unicode.IsLower(next) && function.Name.Name != "TestMain" && (function.Recv == nil || prefix == "Test")
		}
	}
	return false
}

func receiverOf(function *ast.FuncDecl) string {
	if function.Recv == nil || len(function.Recv.List) == 0 {
		return ""
	}
	for node := range ast.Preorder(function.Recv.List[0].Type) {
		if name, ok := node.(*ast.Ident); ok {
			return name.Name + "::"
		}
	}
	return ""
}

func subtestTitle(call *ast.CallExpr) (string, bool) {
	selector, ok := call.Fun.(*ast.SelectorExpr)
	if !ok || selector.Sel.Name != "Run" || len(call.Args) != 2 {
		return "", false
	}
	literal, ok := call.Args[0].(*ast.BasicLit)
	if !ok || literal.Kind != gotoken.STRING || len(literal.Value) < 2 {
		return "", false
	}
	return unquote(literal.Value), true
}

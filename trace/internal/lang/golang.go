package lang

import (
	"errors"
	"go/ast"
	"go/parser"
	"go/scanner"
	gotoken "go/token"
	"path"
	"regexp"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

func golang() *Language {
	return &Language{
		Name:       "Go",
		Extensions: []string{".go"},
		Family:     Family{ID: "go", Linker: GoPackages, Ecosystem: "go", FollowsUses: true, ImportsFolders: true},
		Parser:     goParser{},
		Text: TextRules{
			BlockComments: true, BacktickStrings: true, OneLineStrings: true,
			Directives: []string{"//go:", "// +build ", "//export "},
		},
		Tests:       TestRules{Files: []string{"**/*_test.go"}, Opening: `func Test\w*\(`},
		Reports:     ReportRules{Dialect: ByImportPath},
		Runners:     []Runner{{"go.mod", goTest}},
		ReadImports: readGoImports,
		Symbols:     SymbolRules{Flat: true, RunsAtLoad: "init"},
	}
}

// goParser outlines Go with the standard library's own parser.
type goParser struct{}

func (g goParser) Outline(text string, wantTests bool) (*syntax.Outline, error) {
	s, err := g.Survey(text, wantTests)
	if err != nil {
		return nil, err
	}
	return s.Outline, nil
}

// Survey leaves out uses, which only the type checker can resolve.
func (goParser) Survey(text string, wantTests bool) (*syntax.Survey, error) {
	file, damaged, err := parseGo(text)
	if err != nil {
		return nil, err
	}
	o := &syntax.Outline{Text: text}
	found := &syntax.Survey{Outline: o}
	o.Comments, found.Literals = scanGo(text)
	if damaged {
		mended := mendGo(found)
		o.Edited = mended.Edited
		o.Skipped = mended.Skipped
		file, o.Damaged, err = parseGo(mended.Text)
		if err != nil {
			return nil, err
		}
	}
	spanOf := func(node ast.Node) syntax.Span {
		offset := func(pos gotoken.Pos) int { return min(max(int(pos-file.FileStart), 0), len(text)) }
		return syntax.Span{Start: offset(node.Pos()), End: max(offset(node.Pos()), offset(node.End()))}
	}
	ast.Inspect(file, func(node ast.Node) bool {
		switch node := node.(type) {
		case *ast.FuncDecl:
			s := syntax.Scope{Span: spanOf(node), Name: node.Name.Name}
			s.At = spanOf(node.Name).Start
			s.Body = spanOf(node.Type).End
			if wantTests && isGoTest(node) {
				s.Kind = syntax.Test
				s.Name = receiverOf(node) + s.Name
			}
			o.Scopes = append(o.Scopes, s)
			found.Definitions = append(found.Definitions, syntax.Definition{
				Span: s.Span, Kind: syntax.Function, Name: receiverOf(node) + node.Name.Name, NameAt: spanOf(node.Name),
			})
		case *ast.FuncLit:
			found.Closures = append(found.Closures, spanOf(node))
		case *ast.ImportSpec:
			found.ImportStatements = append(found.ImportStatements, spanOf(node.Path))
		case *ast.GenDecl:
			defineGo(found, node, spanOf)
		case *ast.CallExpr:
			c := syntax.Call{Span: spanOf(node), Callee: spanOf(node.Fun)}
			c.Arguments = syntax.Span{Start: c.Callee.End, End: max(c.Callee.End, c.End)}
			o.Calls = append(o.Calls, c)
			if title, ok := subtestTitle(node); ok && len(o.Scopes) > 0 {
				last := &o.Scopes[len(o.Scopes)-1]
				last.Titles = append(last.Titles, title)
			}
		}
		return true
	})
	o.Arrange()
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
			return true
		}
		depth++
		if depth > limit.Syntax && refusal == nil {
			refusal = limit.TooDeep(positions.PositionFor(node.Pos(), false).Line, limit.Syntax)
		}
		return refusal == nil
	})
	return file, err != nil, refusal
}

// scanGo uses the scanner, which unlike the parser reads on past any error.
func scanGo(text string) (comments []syntax.Comment, literals []syntax.Span) {
	var s scanner.Scanner
	file := gotoken.NewFileSet().AddFile("", -1, len(text))
	s.Init(file, []byte(text), nil, scanner.ScanComments)
	for {
		pos, kind, literal := s.Scan()
		token := syntax.Span{Start: file.Offset(pos), End: file.Offset(pos) + len(literal)}
		switch kind {
		case gotoken.EOF:
			return comments, literals
		case gotoken.STRING, gotoken.CHAR:
			literals = append(literals, token)
		case gotoken.COMMENT:
			comments = append(comments, syntax.Comment{Span: token})
		default:
		}
	}
}

// isGoTest follows "go test", and testify for methods of a suite.
func isGoTest(function *ast.FuncDecl) bool {
	for _, prefix := range []string{"Test", "Fuzz", "Example"} {
		if rest, found := strings.CutPrefix(function.Name.Name, prefix); found {
			next, _ := utf8.DecodeRuneInString(rest)
			isRun := function.Name.Name != "TestMain" && (function.Recv == nil || prefix == "Test")
			return isRun && !unicode.IsLower(next)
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
	return syntax.Unquote(literal.Value), true
}

func readGoImports(s *syntax.Survey) {
	for _, path := range s.ImportStatements {
		if module, err := strconv.Unquote(path.In(s.Text)); err == nil {
			addImport(s, path.Start, syntax.Import{Module: module})
		}
	}
}

// goTest runs a subtest's parent, since subtests have their names changed.
func goTest(file string, names []string) []string {
	command := []string{"go", "test", strings.TrimSuffix("./"+path.Dir(file), "/.")}
	if len(names) > 0 {
		test, _, _ := strings.Cut(names[0], "/")
		if strings.HasPrefix(test, "Benchmark") {
			return append(command, "-run", "^$", "-bench", "^"+test+"$")
		}
		// A suite's method is run by a function whose name is not known here.
		if strings.HasPrefix(test, "Test") || strings.HasPrefix(test, "Fuzz") || strings.HasPrefix(test, "Example") {
			command = append(command, "-run", "^"+regexp.QuoteMeta(test)+"$")
		}
	}
	return command
}

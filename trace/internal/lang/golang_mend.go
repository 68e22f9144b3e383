package lang

import (
	"errors"
	"go/parser"
	"go/scanner"
	gotoken "go/token"

	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// mendGo reads past syntax that is newer than the Go which built tracemark. It takes a file's comments and literals.
func mendGo(s *syntax.Survey) syntax.Mended {
	// Each import stands by itself, so an error among them could lose one.
	if _, err := parser.ParseFile(gotoken.NewFileSet(), "", s.Text, parser.ImportsOnly); err != nil {
		return syntax.Mended{Text: s.Text}
	}
	lexed := syntax.Lexed{Literals: s.Literals}
	for _, comment := range s.Comments {
		lexed.Comments = append(lexed.Comments, comment.Span)
	}
	keywords := syntax.NewKeywords("package func type var const", "import", `(Test|Fuzz|Example)\w* Run`)
	return syntax.Mender{Errors: goErrors, Keywords: keywords}.Mend(s.Text, lexed)
}

// goErrors takes all the text from the first error on, since the parser's later errors mostly follow from it.
func goErrors(text []byte) []syntax.Span {
	_, err := parser.ParseFile(gotoken.NewFileSet(), "", text, parser.SkipObjectResolution)
	faults, _ := errors.AsType[scanner.ErrorList](err)
	if len(faults) == 0 {
		return nil
	}
	first := len(text)
	for _, fault := range faults {
		first = min(first, fault.Pos.Offset)
	}
	return []syntax.Span{{Start: first, End: len(text)}}
}

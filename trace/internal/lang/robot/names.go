package robot

import (
	"cmp"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// Normalise drops what Robot Framework ignores when it compares names: case, spaces and underscores.
func Normalise(name string) string {
	return strings.ToLower(strings.Join(strings.Fields(strings.ReplaceAll(name, "_", " ")), ""))
}

// Suites returns the normalised names of the suites that a file's folders and the file itself make.
// title is the file's Name setting, or "".
func Suites(file, title string) []string {
	suites := strings.Split(strings.TrimSuffix(file, path.Ext(file)), "/")
	for i, name := range suites {
		// What stands before two underscores only sets the order.
		_, rest, _ := strings.Cut(name, "__")
		suites[i] = Normalise(cmp.Or(rest, name))
	}
	last := len(suites) - 1
	suites[last] = cmp.Or(Normalise(title), suites[last])
	return suites
}

var embeddedArgument = lazy.Regexp(`\$\{[^}]*\}`)

// Uses reports whether a file names one of its keywords outside that keyword and the comments.
func Uses(o *syntax.Outline, keyword *syntax.Scope) bool {
	code := []byte(o.Text)
	syntax.Fill(code, keyword.Span, '\n')
	for _, c := range o.Comments {
		syntax.Fill(code, c.Span, '\n')
	}
	text := Normalise(string(code))
	return !slices.ContainsFunc(embeddedArgument().Split(keyword.Name, -1), func(part string) bool {
		return !strings.Contains(text, Normalise(part))
	})
}

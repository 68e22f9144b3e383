package codes_test

import (
	"flag"
	"fmt"
	"go/ast"
	"go/parser"
	"go/token"
	"os"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/codes"
)

var update = flag.Bool("update", false, "write the tables of docs/findings.md")

// declared returns the value of each constant in a file of this package.
func declared(t *testing.T, file string) []codes.Code {
	t.Helper()
	parsed, err := parser.ParseFile(token.NewFileSet(), file, nil, 0)
	if err != nil {
		t.Fatal(err)
	}
	var all []codes.Code
	for node := range ast.Preorder(parsed) {
		if spec, ok := node.(*ast.ValueSpec); ok {
			value, _ := strconv.Unquote(spec.Values[0].(*ast.BasicLit).Value)
			all = append(all, codes.Code(value))
		}
	}
	return all
}

func TestEachCodeHasOneWholeRow(t *testing.T) {
	t.Parallel()
	var listed []codes.Code
	for _, entry := range codes.All() {
		listed = append(listed, entry.Code)
		if entry.Kind == "" || entry.Meaning == "" || strings.HasSuffix(entry.Meaning, ".") {
			t.Errorf("%s needs a kind, and a meaning without its last full stop", entry.Code)
		}
	}
	want := append(declared(t, "findings.go"), declared(t, "notices.go")...)
	if !slices.Equal(listed, want) {
		t.Errorf("the table has %q,\nbut the constants are %q", listed, want)
	}
	if len(slices.Compact(slices.Sorted(slices.Values(listed)))) != len(listed) {
		t.Error("a code stands twice")
	}
}

func tableOf(kind codes.Kind) string {
	table := "| Code | Meaning |\n|---|---|\n"
	for _, entry := range codes.All() {
		if entry.Kind == kind {
			table += fmt.Sprintf("| `%s` | %s |\n", entry.Code, entry.Meaning)
		}
	}
	return table
}

func TestTheManualListsTheTable(t *testing.T) {
	t.Parallel()
	const page = "../../docs/findings.md"
	text, err := os.ReadFile(page)
	if err != nil {
		t.Fatal(err)
	}
	want := string(text)
	for _, kind := range append(codes.FindingKinds(), codes.Notice) {
		mark := fmt.Sprintf("<!-- Each %s, written from trace/codes. -->\n", kind)
		before, table, found := strings.Cut(want, mark)
		if !found {
			t.Fatalf("%s lacks the line %s", page, mark)
		}
		want = before + mark + "\n" + tableOf(kind)
		if _, after, found := strings.Cut(table, "|\n\n"); found {
			want += "\n" + after
		}
	}
	if *update {
		err = os.WriteFile(page, []byte(want), 0o644)
	}
	if err != nil || (!*update && want != string(text)) {
		t.Errorf("%s is out of date (%v); run: go test ./trace/codes -update", page, err)
	}
}

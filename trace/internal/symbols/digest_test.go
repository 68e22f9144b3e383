package symbols_test

import (
	"slices"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/symbols"
)

func TestOnlyCodeChangesASymbolsDigest(t *testing.T) {
	const python = "import a\nclass K:\n    def m(self):\n        if a:\n            f('x y', 1)\n        g()\n    def n(self): pass\n"
	const script = "export const f = (a) => {\n  return g(a, 'x');\n};\nclass K { m() { return 1; } }\n"
	for _, c := range []struct {
		path, before, after string
		changed             []string
	}{
		{"a.py", python, "import a  # why\n\n\nclass K:\n  'Doc.'\n  def m(self):\n    if a:\n      f(\n        \"x y\",\n        1,\n      )\n      # done\n    g()\n\n  def n(self):\n    pass", nil},
		{"a.py", python, "import a\nclass K:\n    def m(self):\n        if a:\n            f('x y', 1)\n            g()\n    def n(self): pass\n", []string{"K::m"}},
		{"a.py", python, "import a\nclass K:\n    def m(self):\n        if a:\n            f('xy', 1)\n        g()\n    @cached\n    def n(self): pass\n", []string{"K::m", "K::n"}},
		{"a.py", python, "import b\nclass K(B):\n    def m(self):\n        if a:\n            f('x y', 1)\n        g()\n    def n(self): pass\n", []string{"K", "rest"}},
		{"a.py", python, python + "def added(): pass\n", nil},
		{"a.ts", script, "/** Doc. */\nexport const f = (a) => { return g(a, \"x\") }\nclass K {\n  m() {\n    return 1\n  }\n}", nil},
		{"a.ts", script, "const f = (a) => {\n  return g(a, 'x');\n};\nclass K { m() { return 2; } }\nexport function added() {}", []string{"f", "K::m"}},
		{"a.go", "package a\nfunc (k K) M() { f(1) }\nvar V = 1", "package a\n\n// M is.\nfunc (k K) M() {\n\tf(\n1,\n)\n}\nvar V = 2", []string{"V"}},
	} {
		before, err := symbols.Read(c.path, c.before, nil)
		if err != nil {
			t.Fatal(err)
		}
		after, err := symbols.Read(c.path, c.after, nil)
		if err != nil {
			t.Fatal(err)
		}
		var changed []string
		for _, symbol := range before.Symbols {
			if now := after.Symbol(symbol.Name); now == nil || now.Digest != symbol.Digest {
				changed = append(changed, symbol.Name)
			}
		}
		if before.Rest != after.Rest {
			changed = append(changed, "rest")
		}
		if !slices.Equal(changed, c.changed) {
			t.Errorf("%q changes %q, want %q", c.after, changed, c.changed)
		}
	}
}

package risk

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"reflect"
	"strings"
	"sync"
	"sync/atomic"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/codegraph/sourcetest"
	"github.com/tracemark/tracemark/trace/internal/product"
	"github.com/tracemark/tracemark/trace/report"
)

func focusedOn(t *testing.T, dir string, options product.Options) *Assessor {
	t.Helper()
	p, err := product.Open(dir, options)
	if err != nil {
		t.Fatal(err)
	}
	as := NewAssessor(p)
	as.leastSaving = 0
	return as
}

// wholeAnswerOf includes the summary of the code graph, which shows the focus.
func wholeAnswerOf(as *Assessor, target string, direction report.Direction) string {
	r, err := as.Assess(as.queryOf(target, direction))
	text, _ := json.MarshalIndent(r, "", " ")
	return fmt.Sprint(string(text), err)
}

// Verifies: REQ-SERVERS, REQ-CACHE
func TestAnAnswerAfterASaveIsThatOfAFreshRun(t *testing.T) {
	const repositories, saves, queries = 6, 20, 3
	for seed := range uint64(repositories) {
		random := rand.New(rand.NewPCG(seed, 1))
		dir, files := t.TempDir(), sourcetest.Random(random)
		sourcetest.Write(t, dir, files)
		targets := targetsOf(t, focusedOn(t, dir, product.Options{}))
		ways := map[string]product.Options{
			"a server":  {Memory: &product.Memory{}, Cache: t.TempDir()},
			"the cache": {CachesScan: true, Cache: t.TempDir()},
		}
		for save := range saves {
			files = sourcetest.Edited(random, files)
			sourcetest.Write(t, dir, files)
			fresh := focusedOn(t, dir, product.Options{})
			for name, options := range ways {
				kept := focusedOn(t, dir, options)
				for query := range queries {
					target := targets[(int(seed)+7*save+13*query)%len(targets)]
					direction := []report.Direction{report.Incoming, report.Incoming, report.Both}[query]
					got, want := wholeAnswerOf(kept, target, direction), wholeAnswerOf(fresh, target, direction)
					if got != want {
						t.Fatalf("seed %d, save %d: for %s, %s gives\n%s\nwant\n%s", seed, save, target, name, got, want)
					}
				}
			}
		}
	}
}

// Verifies: REQ-SERVERS
func TestAnOpeningDoesNotDependOnThoseBeforeOrBesideIt(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	dir, files := t.TempDir(), sourcetest.Random(random)
	server := product.Options{Memory: &product.Memory{}, Cache: t.TempDir()}
	for range 3 {
		files = sourcetest.Edited(random, files)
		sourcetest.Write(t, dir, files)
		fresh := focusedOn(t, dir, product.Options{})
		var askers sync.WaitGroup
		for _, target := range []string{"REQ-1", "f2", "app/m2.py", "ui/m3.ts"} {
			kept := focusedOn(t, dir, server)
			askers.Go(func() {
				got, want := wholeAnswerOf(kept, target, report.Both), wholeAnswerOf(fresh, target, report.Both)
				if got != want || !reflect.DeepEqual(kept.product.Findings(), fresh.product.Findings()) {
					t.Errorf("%s gives\n%s\nwant\n%s", target, got, want)
				}
			})
		}
		askers.Wait()
	}
}

// Verifies: REQ-SERVERS
func TestAServerSeesWhatASaveMakesOfTheFilesOutsideAFocus(t *testing.T) {
	const alias = `{"compilerOptions": {"paths": {"@pay": ["./%s.js"]}}}`
	dir := t.TempDir()
	sourcetest.Write(t, dir, map[string]string{
		"core.js": "export function pay() {}\n", "other.js": "export function pay() {}\n", "user.js": "import '@pay'\n",
		"tsconfig.json": fmt.Sprintf(alias, "other"), "late.js": "let a\n", "broken.js": "other(\n",
		"reader.js": "import './data.json'\n", "loader.js": "let a\n",
		"pay.h": "\n", "table.inc": "\n", "table.c": "#include \"table.inc\"\n",
		"hub.py": "x = 1\n",
		"a.py":   "import hub\n", "b.py": "import hub\n", "c.py": "import hub\n", "d.py": "import hub\n",
	})
	server := product.Options{Memory: &product.Memory{}}
	for _, save := range []struct{ file, text, target, shows string }{
		{"tsconfig.json", fmt.Sprintf(alias, "core"), "core.js", "user.js"},
		{"late.js", "import './core.js'\n", "core.js", "late.js"},
		{"new.js", "import './core.js'\n", "core.js", "new.js"},
		{"broken.js", "pay(\n", "core.js::pay", "broken.js did not parse"},
		{"data.json", "1\n", "data.json", "reader.js"},
		{"loader.js", "require(name)\n", "hub.py::x", "loader.js"},
		{"table.inc", "#include \"pay.h\"\n", "pay.h", "table.c"},
	} {
		before := wholeAnswerOf(focusedOn(t, dir, server), save.target, report.Incoming)
		sourcetest.Write(t, dir, map[string]string{save.file: save.text})
		after := wholeAnswerOf(focusedOn(t, dir, server), save.target, report.Incoming)
		if strings.Contains(before, save.shows) || !strings.Contains(after, save.shows) {
			t.Errorf("saving %s should bring %q into\n%s\nand gives\n%s", save.file, save.shows, before, after)
		}
	}
}

// Verifies: REQ-SERVERS
func TestAServerFindsAFileByAModuleNameThatIsNoWord(t *testing.T) {
	dir := t.TempDir()
	sourcetest.Write(t, dir, map[string]string{
		"core.js": "let a\n", "pay-list.js": "let a\n", "broken.js": "use('./pay-list',\n",
		"hub.py": "x = 1\n", "a.py": "import hub\n", "b.py": "import hub\n",
	})
	server := product.Options{Memory: &product.Memory{}}
	wholeAnswerOf(focusedOn(t, dir, server), "core.js", report.Incoming)
	answer := wholeAnswerOf(focusedOn(t, dir, server), "pay-list.js", report.Incoming)
	if !strings.Contains(answer, "broken.js did not parse") {
		t.Errorf("the broken file is not named in\n%s", answer)
	}
}

// Verifies: REQ-SERVERS
func TestAServerReadsOnlyTheSavedFileAndThoseThatItsAnswerNeeds(t *testing.T) {
	const others = 200
	files := map[string]string{"core.py": "def pay(): pass\n", "user.py": "from core import pay\n", "hub.py": "x = 1\n"}
	for i := range 4 {
		files[fmt.Sprintf("spoke%d.py", i)] = "import hub\n"
	}
	for i := range others {
		files[fmt.Sprintf("m%d.js", i)] = fmt.Sprintf("export const a%d = 1\n", i)
	}
	dir := t.TempDir()
	sourcetest.Write(t, dir, files)
	server := product.Options{Memory: &product.Memory{}, FilesRead: new(atomic.Int64)}
	wholeAnswerOf(focusedOn(t, dir, server), "pay", report.Incoming)
	sourcetest.Write(t, dir, map[string]string{"core.py": "def pay(): return 1\n"})
	opened := focusedOn(t, dir, server)
	server.FilesRead.Store(0)
	answer := wholeAnswerOf(opened, "pay", report.Incoming)
	if read := server.FilesRead.Load(); read > others/10 || !strings.Contains(answer, "user.py") {
		t.Errorf("%d files were read for\n%s", read, answer)
	}
}

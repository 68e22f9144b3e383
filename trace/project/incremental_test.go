package project_test

import (
	"encoding/json"
	"fmt"
	"math/rand/v2"
	"os"
	"path/filepath"
	"reflect"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

// editor makes seeded edits of the kinds that people make, one on top of the other.
type editor struct {
	*trial
	random   *rand.Rand
	original map[string]string
	paths    []string
	unsaved  map[string]string
}

// Verifies: REQ-SERVERS, REQ-CACHE
func TestEveryIncrementalAnswerIsThatOfAFreshRun(t *testing.T) {
	t.Parallel()
	roots, _ := filepath.Glob(validationRepos + "/*")
	for _, root := range roots {
		t.Run(filepath.Base(root), func(t *testing.T) {
			t.Parallel()
			editAndCompare(newEditor(t, root), 40)
		})
		t.Run(filepath.Base(root)+" without its configuration", func(t *testing.T) {
			t.Parallel()
			e := newEditor(t, root)
			e.must(os.Remove(e.path(".tracemark.yaml")))
			editAndCompare(e, 20)
		})
	}
	t.Run("rules", func(t *testing.T) {
		t.Parallel()
		editAndCompare(newEditor(t, newRepo(t, withEveryKindOfRule()).dir), 300)
	})
}

// withEveryKindOfRule is fit to release, so that an edit can bring a finding and a later one take it away.
func withEveryKindOfRule() files {
	const settings = `version: 1
types:
  requirement: {id: 'REQ-\d+', files: [docs], required: [Class], fields: {Class: [A, B], Residual: [low, high]}}
  design: {id: 'DSN-\d+', files: [docs]}
  need: {id: 'UN-\d+', files: [docs]}
  step: {id: 'ST-\d+', files: [docs]}
  manual: {id: 'TC-\d+', files: [docs]}
code: {components: [src], tests: [tests], levels: {unit: [tests/unit]}}
links:
  Satisfies: {from: [design], to: [requirement, design]}
  Serves: {from: [step], to: [need]}
  Implements: {from: [component], to: [design]}
  Verifies: {from: [manual, test], to: [requirement, design, step]}
rules:
  - {name: designed, type: requirement, needs: Satisfies, where: {Class: A}}
  - {name: rooted, type: design, cites: Satisfies}
  - {name: built, type: design, needs: Implements}
  - {name: unit, type: design, needs: Verifies, level: unit}
  - {name: safe, type: requirement, forbids: {Residual: high}}
  - {name: met, type: need, verdict: passed}
`
	all := files{".tracemark.yaml": settings}
	for i := range 4 {
		numbered := strings.NewReplacer("%", fmt.Sprint(i+1)).Replace
		all[numbered("docs/req%.md")] = numbered("## REQ-% Stop\n\nIt stops.\n\n- Class: A\n- Residual: low\n")
		all[numbered("docs/dsn%.md")] = numbered("## DSN-% Brake\n\nSatisfies: REQ-%\n")
		all[numbered("docs/tc%.md")] = numbered("## TC-% Try\n\n- Verifies: REQ-%, ST-%\n- Result: passed\n")
		all[numbered("docs/un%.md")] = numbered("## UN-% Halt\n\n## ST-% Press\n\nServes: UN-%\n")
		all[numbered("src/m%.py")] = numbered("# Implements: DSN-%\ndef stop(): pass\n")
		all[numbered("tests/unit/test_m%.py")] = numbered("# Verifies: DSN-%\ndef test_stop(): pass\n")
	}
	return all
}

func editAndCompare(e *editor, steps int) {
	t := e.t
	t.Helper()
	cache := t.TempDir()
	for step := range steps * max(*mutationDepth, 1) {
		what := e.edit()
		remembered := e.open(project.Options{Memory: e.memory, Unsaved: e.unsaved})
		cached := e.open(project.Options{Cache: cache, CachesScan: true, Unsaved: e.unsaved})
		fresh := answersOf(e.open(project.Options{Unsaved: e.unsaved}))
		if !reflect.DeepEqual(answersOf(remembered), fresh) {
			t.Fatalf("step %d, %s: a fresh run answers otherwise", step, what)
		}
		if !reflect.DeepEqual(answersOf(cached), fresh) {
			t.Fatalf("step %d, %s: the cache changes the answer", step, what)
		}
	}
}

func newEditor(t *testing.T, root string) *editor {
	t.Helper()
	e := &editor{
		trial: newTrial(t, root), random: rand.New(rand.NewPCG(*mutationSeed, 0)),
		original: map[string]string{}, unsaved: map[string]string{},
	}
	for _, item := range e.items {
		text, err := os.ReadFile(e.path(item.Path))
		if err == nil && item.IsLocal() && !slices.Contains(e.paths, item.Path) {
			e.paths = append(e.paths, item.Path)
			e.original[item.Path] = string(text)
			e.save(item.Path, string(text))
		}
	}
	return e
}

// save dates a file back by a random time, so that it is not read again merely for being new.
func (e *editor) save(path, text string) {
	e.write(files{path: text})
	when := time.Date(2020, 1, 1, 0, 0, e.random.IntN(1e7), 0, time.UTC)
	e.must(os.Chtimes(e.path(path), when, when))
}

func (e *editor) edit() string {
	path := e.paths[e.random.IntN(len(e.paths))]
	saved, err := os.ReadFile(e.path(path))
	e.must(err)
	lines := strings.SplitAfter(string(saved), "\n")
	at, other := e.random.IntN(len(lines)), e.random.IntN(len(lines))
	switch e.random.IntN(8) {
	case 0:
		lines = slices.Delete(lines, at, at+1)
	case 1:
		lines = slices.Insert(lines, at, lines[other])
	case 2:
		lines = slices.Insert(lines, at, "\n")
	case 3:
		lines[at] = strings.Replace(lines[at], "\n", " and more\n", 1)
	case 4, 5:
		e.citeAnother(lines, at)
	default:
		lines = []string{e.original[path]}
	}
	text := strings.Join(lines, "")
	onDisk := filepath.Join(e.open(project.Options{Memory: e.memory, Unsaved: e.unsaved}).Root(), filepath.FromSlash(path))
	clear(e.unsaved)
	if e.random.IntN(4) == 0 {
		e.unsaved[onDisk] = text
	} else {
		e.save(path, text)
	}
	return fmt.Sprintf("%s is now\n%s", path, text)
}

// citeAnother replaces the first ID from a line on.
func (e *editor) citeAnother(lines []string, from int) {
	for i := from; i < len(lines); i++ {
		at := slices.IndexFunc(e.items, func(item *trace.Item) bool { return strings.Contains(lines[i], item.ID) })
		if at >= 0 {
			lines[i] = strings.Replace(lines[i], e.items[at].ID, e.items[e.random.IntN(len(e.items))].ID, 1)
			return
		}
	}
}

// answers is all that the graph and the findings hold, also what JSON leaves out.
type answers struct {
	items        []trace.Item
	check, links string
}

func answersOf(p *project.Project) (a answers) {
	graph := p.Trace()
	for _, item := range graph.Items {
		copied := *item
		copied.Files = nil
		a.items = append(a.items, copied)
	}
	check, err := p.Check(project.CheckQuery{Strict: true})
	checked, _ := json.Marshal(check)
	a.check = fmt.Sprint(string(checked), err)
	matrix, _ := json.Marshal(p.Matrix())
	exported, _ := json.Marshal(graph)
	a.links = string(matrix) + string(exported)
	return a
}

// Verifies: REQ-SERVERS
func TestMemoryInfersFromTheSavedFileAlone(t *testing.T) {
	t.Parallel()
	const documents = 50
	content := files{"tests/fixtures/a.py": "# Verifies: REQ-1\ndef test_a(): pass\n"}
	for i := range documents {
		content[fmt.Sprintf("docs/r%d.md", i)] = fmt.Sprintf("## REQ-%d Stop\n\nIt shall stop.\n", i)
	}
	r := newRepo(t, content)
	long := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	for name := range content {
		r.must(os.Chtimes(r.path(name), long, long))
	}
	remembering := project.Options{Memory: &project.Memory{}, FilesRead: new(atomic.Int64)}
	r.open(remembering)
	remembering.FilesRead.Store(0)
	r.write(files{"docs/r0.md": content["docs/r0.md"] + "\n## REQ-77 Start\n\nIt shall start.\n"})
	_, err := r.open(remembering).Item("REQ-77")
	if read := remembering.FilesRead.Load(); err != nil || read > documents/5 {
		t.Errorf("%d files were read: %v", read, err)
	}
	// This makes code of what was taken for fixtures, though that has not changed.
	r.write(files{"tests/fixtures/__init__.py": "\n"})
	if !reflect.DeepEqual(answersOf(r.open(remembering)), answersOf(r.open(project.Options{}))) {
		t.Error("a fresh run answers otherwise")
	}
}

func TestMemorySeesAnEncodingThatGitIsToldOf(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"docs/more.md": "## REQ-7 Caf\xe9\n"})).commit()
	long := time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC)
	r.must(os.Chtimes(r.path("docs/more.md"), long, long))
	remembering := project.Options{Memory: &project.Memory{}}
	r.open(remembering)
	r.write(files{".gitattributes": "more.md working-tree-encoding=ISO-8859-1\n"})
	item, err := r.open(remembering).Item("REQ-7")
	r.must(err)
	expectText(t, item.Item.Title, "Café")
}

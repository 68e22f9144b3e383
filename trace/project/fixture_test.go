package project_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// files maps paths to content. In content, ´ stands for the backtick that a raw string cannot hold.
type files map[string]string

const basicConfig = `version: 1
types:
  requirement: {id: 'REQ-\d+(\.\d+)?', files: ["docs/*.md"]}
  design: {id: 'DSN-\d+', files: ["docs/*.md"]}
code:
  components: ["src/**"]
  tests: ["tests/**"]
links:
  Satisfies: {from: [design], to: [requirement]}
  Assumes: {from: [design], to: [design], assumption: true}
  Implements: {from: [component], to: [requirement, design], spellings: ["@llr", "Codes_"]}
  Verifies: {from: [test], to: [requirement, design], spellings: ["@llr", "Tests_", "Requirements:"]}
`

// basic returns a configuration and five requirements, with more files laid over them.
func basic(more files) files {
	all := files{".tracemark.yaml": basicConfig, "docs/base.md": "## REQ-1 One\n## REQ-2 Two\n## REQ-3 Three\n## REQ-10 Ten\n## REQ-1.2 Sub\n"}
	maps.Copy(all, more)
	return all
}

// repo is a folder that a test fills, and may make a git repository of.
type repo struct {
	t   testing.TB
	dir string
}

func newRepo(tb testing.TB, content files) repo {
	tb.Helper()
	r := repo{tb, filepath.Join(tb.TempDir(), "repo")}
	if err := os.Mkdir(r.dir, 0o777); err != nil {
		tb.Fatal(err)
	}
	r.write(content)
	return r
}

// TestMain keeps the settings of whoever runs the tests away from git and from tracemark.
func TestMain(m *testing.M) {
	for name, value := range map[string]string{
		"GIT_CONFIG_GLOBAL": os.DevNull, "GIT_CONFIG_NOSYSTEM": "1", "XDG_CONFIG_HOME": os.DevNull,
		"GIT_AUTHOR_NAME": "Tester", "GIT_AUTHOR_EMAIL": "tester@example.invalid",
		"GIT_COMMITTER_NAME": "Tester", "GIT_COMMITTER_EMAIL": "tester@example.invalid",
	} {
		if err := os.Setenv(name, value); err != nil {
			panic(err)
		}
	}
	os.Exit(m.Run())
}

func (r repo) path(name string) string { return filepath.Join(r.dir, filepath.FromSlash(name)) }

func (r repo) at(name string) repo { return repo{r.t, r.path(name)} }

func (r repo) must(err error) {
	r.t.Helper()
	if err != nil {
		r.t.Fatal(err)
	}
}

func (r repo) write(content files) {
	r.t.Helper()
	for name, text := range content {
		r.must(os.MkdirAll(filepath.Dir(r.path(name)), 0o777))
		if isArchive := strings.HasPrefix(text, "PK\x03\x04"); !isArchive {
			text = strings.ReplaceAll(text, "´", "`")
		}
		r.must(os.WriteFile(r.path(name), []byte(text), 0o666))
	}
}

func (r repo) replace(name, old, replacement string) {
	r.t.Helper()
	text, err := os.ReadFile(r.path(name))
	r.must(err)
	if !strings.Contains(string(text), old) {
		r.t.Fatalf("%s does not hold %q", name, old)
	}
	r.write(files{name: strings.Replace(string(text), old, replacement, 1)})
}

// git runs commands whose arguments hold no spaces, and returns the output of the last.
func (r repo) git(commands ...string) string {
	r.t.Helper()
	var output []byte
	for _, command := range commands {
		cmd := exec.Command("git", strings.Fields(command)...)
		cmd.Dir = r.dir
		var err error
		if output, err = cmd.CombinedOutput(); err != nil {
			r.t.Fatalf("git %s: %v\n%s", command, err, output)
		}
	}
	return strings.TrimSpace(string(output))
}

func (r repo) commit() repo {
	r.t.Helper()
	r.git("init -q -b main", "add -A", "commit -q --allow-empty -m step")
	return r
}

func (r repo) open(options project.Options) *project.Project {
	r.t.Helper()
	p, err := project.Open(r.dir, options)
	r.must(err)
	r.t.Cleanup(func() { r.must(p.Close()) })
	return p
}

func (r repo) trace() *report.Trace { return r.open(project.Options{}).Trace() }

func (r repo) impact(ids ...string) *report.Impact {
	r.t.Helper()
	impact, err := r.open(project.Options{}).Impact(project.ImpactQuery{IDs: ids})
	r.must(err)
	return impact
}

func (r repo) check(query project.CheckQuery) (*report.Check, error) {
	return r.open(project.Options{}).Check(query)
}

func describe[T any](all []T, as func(T) string) []string {
	var described []string
	for _, each := range all {
		if text := as(each); text != "" {
			described = append(described, text)
		}
	}
	return described
}

func linksOf(t *report.Trace) []string {
	return slices.Compact(describe(t.Links, func(l *trace.Link) string { return fmt.Sprintf("%s %s %s", l.From, l.Kind, l.To) }))
}

func findingsOf(findings []trace.Finding) []string {
	return describe(findings, func(f trace.Finding) string { return strings.TrimSpace(string(f.Code) + " " + f.ID) })
}

func idsOf(items []*trace.Item) []string {
	return describe(items, func(item *trace.Item) string { return item.ID })
}

// itemsIn describes the items whose paths start with prefix, as "ID" or "ID: title".
func itemsIn(t *report.Trace, prefix string) []string {
	return describe(t.Items, func(item *trace.Item) string {
		if !strings.HasPrefix(item.Path, prefix) {
			return ""
		}
		return strings.TrimSuffix(item.ID+": "+item.Title, ": ")
	})
}

func noticesOf(h report.Header) string {
	return strings.Join(describe(h.Notices, func(n trace.Notice) string { return n.Message }), "\n")
}

// expect compares a list with the entries of want, which " | " or line ends separate, in any order.
func expect(tb testing.TB, what string, got []string, want string) {
	tb.Helper()
	wanted := describe(strings.Split(strings.ReplaceAll(want, " | ", "\n"), "\n"), strings.TrimSpace)
	got = slices.Clone(got)
	slices.Sort(got)
	slices.Sort(wanted)
	if !slices.Equal(got, wanted) {
		tb.Errorf("%s:\n got %q\nwant %q", what, got, wanted)
	}
}

func expectText(tb testing.TB, got string, want ...string) {
	tb.Helper()
	for _, part := range want {
		if !strings.Contains(got, part) {
			tb.Errorf("want %q in:\n%s", part, got)
		}
	}
}

func expectError(tb testing.TB, err error, want ...string) {
	tb.Helper()
	if err == nil {
		tb.Fatalf("no error, want one with %q", want)
	}
	expectText(tb, err.Error(), want...)
}

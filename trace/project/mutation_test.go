package project_test

import (
	"bytes"
	"cmp"
	"flag"
	"fmt"
	"hash/fnv"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/render"
	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// This is the mutation test that docs/validation.md describes.

var (
	mutationSeed  = flag.Uint64("seed", 1, "chooses among the variants of each damage")
	mutationDepth = flag.Int("depth", 3, "how many variants of each damage to try at each place; 0 tries all")
	mutationRepo  = flag.String("repo", "", "the absolute path of a repository to damage a copy of, instead of the examples")
)

const validationRepos = "../../testdata/validation"

// outcome is what became of one mutant.
type outcome int

const (
	unchanged outcome = iota
	checkFails
	goldenDiffers
	// vanished is a change to the graph that not even the export shows.
	vanished
)

func (got outcome) isFalsePass(damage string) bool {
	return got == vanished || (got == unchanged && mustShow(damage)) ||
		(got == goldenDiffers && !slices.Contains(unseenDamages(), damage))
}

// tally counts outcomes by the name of the damage.
type tally map[string][vanished + 1]int

// Verifies: REQ-NOTHING-VANISHES, REQ-VALIDATION
func TestNothingVanishes(t *testing.T) {
	t.Parallel()
	roots := []string{*mutationRepo}
	if *mutationRepo == "" {
		roots, _ = filepath.Glob(validationRepos + "/*")
	}
	counts := tally{}
	for _, root := range roots {
		t.Run(filepath.Base(root), func(t *testing.T) { newTrial(t, root).run(counts) })
	}
	table := counts.table()
	t.Log("\n" + table)
	isDefault := true
	flag.Visit(func(f *flag.Flag) {
		isDefault = isDefault && !slices.Contains([]string{"seed", "depth", "repo"}, f.Name)
	})
	if page, err := os.ReadFile("../../docs/validation.md"); isDefault && (err != nil || !strings.Contains(string(page), table)) {
		t.Error("docs/validation.md does not hold the table above")
	}
}

// trial is a copy of a green repository, in which one file at a time is damaged.
type trial struct {
	repo
	config *config.Config
	// memory lets each opening extract only the file that was damaged.
	memory   *project.Memory
	items    []*trace.Item
	graph    []string
	exported []byte
	tried    int
}

func newTrial(t *testing.T, root string) *trial {
	t.Helper()
	r := &trial{repo: newRepo(t, nil), memory: &project.Memory{}}
	r.must(os.CopyFS(r.dir, os.DirFS(root)))
	r.forgetHistory()
	green := r.open(project.Options{Memory: r.memory})
	if err := failure(green); err != nil {
		t.Fatalf("%s fails before any damage: %v", root, err)
	}
	before := green.Trace()
	r.items, r.graph, r.exported = before.Items, graphOf(before, strings.NewReplacer()), r.export(before)
	return r
}

// forgetHistory leaves out git and the baselines, so that only what the files say counts.
func (r *trial) forgetHistory() {
	r.must(os.RemoveAll(r.path(".git")))
	text, err := os.ReadFile(r.path(config.FileName))
	r.must(err)
	text = baselinesKey.ReplaceAll(text, nil)
	r.must(os.WriteFile(r.path(config.FileName), text, 0o666))
	r.config, err = config.Parse(config.FileName, string(text))
	r.must(err)
}

var baselinesKey = regexp.MustCompile(`(?m)^baselines:.*(\n([ #].*|\r?$))*`)

func (r *trial) run(counts tally) {
	for _, at := range placesIn(r) {
		for _, group := range byDamage(at.mutants()) {
			for _, m := range sample(group) {
				got := r.try(m)
				row := counts[m.damage]
				row[got]++
				counts[m.damage] = row
				if got.isFalsePass(m.damage) {
					r.t.Errorf("false pass: %s: %s", m.damage, m)
				}
			}
		}
	}
}

func byDamage(mutants []mutant) [][]mutant {
	var groups [][]mutant
	for _, m := range mutants {
		i := slices.IndexFunc(groups, func(group []mutant) bool { return group[0].damage == m.damage })
		switch {
		case m.text == m.place.text && m.movedTo == "":
		case i < 0:
			groups = append(groups, []mutant{m})
		case !slices.Contains(groups[i], m):
			groups[i] = append(groups[i], m)
		}
	}
	return groups
}

// sample seeds each choice by its place, so that an edit to one example leaves the choices in the others as they were.
func sample(variants []mutant) []mutant {
	if *mutationDepth == 0 || len(variants) <= *mutationDepth {
		return variants
	}
	place := fnv.New64a()
	_, _ = fmt.Fprint(place, variants[0].place.path, variants[0].place.start, variants[0].damage)
	rand.New(rand.NewPCG(*mutationSeed, place.Sum64())).Shuffle(len(variants), func(i, j int) {
		variants[i], variants[j] = variants[j], variants[i]
	})
	return variants[:*mutationDepth]
}

func (r *trial) try(m mutant) outcome {
	from, to := m.place.path, cmp.Or(m.movedTo, m.place.path)
	if to != from {
		r.must(os.MkdirAll(filepath.Dir(r.path(to)), 0o777))
		r.must(os.Rename(r.path(from), r.path(to)))
		defer func() { r.must(os.Rename(r.path(to), r.path(from))) }()
	} else {
		r.must(os.WriteFile(r.path(to), []byte(m.text), 0o666))
		defer func() { r.must(os.WriteFile(r.path(to), []byte(m.place.text), 0o666)) }()
	}
	damaged, err := project.Open(r.dir, project.Options{Memory: r.memory})
	r.must(err)
	const between = 1000
	if r.tried++; r.tried%between == 1 && !bytes.Equal(r.export(damaged.Trace()), r.export(r.trace())) {
		r.t.Errorf("a whole scan reads this otherwise: %s", m)
	}
	if failure(damaged) != nil {
		return checkFails
	}
	switch after := damaged.Trace(); {
	case mustShow(m.damage) && !bytes.Equal(r.export(after), r.exported):
		return goldenDiffers
	case slices.Equal(graphOf(after, strings.NewReplacer(to+" ", from+" ", to+"::", from+"::")), r.graph):
		return unchanged
	case !bytes.Equal(r.export(after), r.exported):
		return goldenDiffers
	}
	return vanished
}

// failure is why "check --strict" fails, leaving out the gaps in coverage, which a repository without rules would not have.
func failure(p *project.Project) error {
	check, err := p.Check(project.CheckQuery{Strict: true})
	if err != nil {
		return err
	}
	for _, f := range check.Findings {
		if f.Rule == "" {
			return fmt.Errorf("%s:%d: %s", f.Path, f.Line, f.Message)
		}
	}
	return nil
}

// export returns the bytes that "export --golden" compares.
func (r *trial) export(graph *report.Trace) []byte {
	var out bytes.Buffer
	r.must(render.JSON(&out, graph))
	return out.Bytes()
}

// graphOf describes all that a walk or a coverage rule takes from items and links.
// A path is the ID of code, so unmove gives a file that was moved the path that it had.
func graphOf(t *report.Trace, unmove *strings.Replacer) []string {
	items := describe(t.Items, func(item *trace.Item) string { return fmt.Sprint(item.Ref(), " ", item.Type, item.Withdrawn) })
	links := describe(t.Links, func(link *trace.Link) string {
		anywhere := *link
		anywhere.Path, anywhere.Line = "", 0
		return fmt.Sprint(anywhere)
	})
	return slices.Compact(slices.Sorted(slices.Values(describe(append(items, links...), unmove.Replace))))
}

func (counts tally) table() string {
	var table strings.Builder
	table.WriteString("| Damage | Graph unchanged | `check` fails | Only `export --golden` fails |\n|---|--:|--:|--:|\n")
	names := slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(slices.Index(unseenDamages(), a)-slices.Index(unseenDamages(), b), strings.Compare(a, b))
	})
	var all [vanished + 1]int
	for _, name := range names {
		row := counts[name]
		for i := range all {
			all[i] += row[i]
		}
		if slices.Contains(unseenDamages(), name) {
			name = "*" + name + "*"
		}
		fmt.Fprintf(&table, "| %s | %d | %d | %d |\n", name, row[unchanged], row[checkFails], row[goldenDiffers])
	}
	fmt.Fprintf(&table, "| **All** | %d | %d | %d |\n", all[unchanged], all[checkFails], all[goldenDiffers])
	return table.String()
}

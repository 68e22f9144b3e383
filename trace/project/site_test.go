package project_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// tangle returns n items, each with some links to earlier ones and now and then one that closes a cycle.
func tangle(random *rand.Rand, n int) files {
	var document strings.Builder
	for i := range n {
		earlier := func() int { return max(i-1-random.IntN(8), 0) }
		fmt.Fprintf(&document, "# R-%d\nRefines: R-%d, R-%d\nAssumes: R-%d\n", i, earlier(), earlier(), earlier())
		if random.IntN(20) == 0 {
			fmt.Fprintf(&document, "Refines: R-%d\n", min(i+random.IntN(6), n-1))
		}
	}
	return files{"a.md": document.String(), ".tracemark.yaml": `version: 1
types: {r: {id: 'R-\d+'}}
links:
  Refines: {from: [r], to: [r]}
  Assumes: {from: [r], to: [r], assumption: true}
baselines: {b: {tags: "v*", covers: [r]}}`}
}

// Verifies: REQ-IMPACT
func TestEachPageOfASiteAgreesWithImpact(t *testing.T) {
	t.Parallel()
	path := func(r trace.Reached) string { return fmt.Sprint(r.ID, r.Distance, r.Via.Kind, r.Via.To) }
	cut := 0
	for seed, n := range []int{5, 40, 70, 150, 500} {
		p := newRepo(t, tangle(rand.New(rand.NewPCG(uint64(seed), 0)), n)).open(project.Options{})
		site, err := p.Site(project.SiteQuery{})
		if err != nil {
			t.Fatal(err)
		}
		for position, item := range site.Graph.Items() {
			entry := site.Reach(position)
			whole, err := p.Impact(project.ImpactQuery{IDs: []string{item.ID}})
			if err != nil {
				t.Fatal(err)
			}
			shown, all := describe(entry.Impact.Downstream, path), describe(whole.Downstream, path)
			if entry.Below != len(all) || entry.Above != len(whole.Upstream) {
				t.Fatalf("%s counts %d and %d, want %d and %d", item.ID, entry.Below, entry.Above, len(all), len(whole.Upstream))
			}
			wantLine := whole.Line()
			if len(shown) < len(all) {
				cut, wantLine = cut+1, ""
				all = slices.DeleteFunc(all, func(p string) bool { return !slices.Contains(shown, p) })
			}
			if !slices.Equal(shown, all) || entry.Impact.Line() != wantLine {
				t.Fatalf("%s shows %q and %q, want %q and %q", item.ID, shown, entry.Impact.Line(), all, wantLine)
			}
			if len(entry.Impact.Upstream) == entry.Above && !slices.Equal(entry.Impact.Upstream, whole.Upstream) {
				t.Fatalf("%s has other ancestors", item.ID)
			}
		}
	}
	if cut == 0 {
		t.Error("no walk was cut, so that was not tested")
	}
}

func (r repo) site(options project.Options) *report.Site {
	r.t.Helper()
	site, err := r.open(options).Site(project.SiteQuery{})
	r.must(err)
	return site
}

func TestHostedSourceIsPinnedAndHasNoCredentials(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"sub dir/.tracemark.yaml": basicConfig}).commit()
	commit, inner := r.git("rev-parse HEAD"), r.at("sub dir")
	file := commit + "/sub%20dir/{path}?plain=1#L{line}"
	for remote, want := range map[string]string{
		"git@github.com:acme/a.git":                          "https://github.com/acme/a/blob/" + file,
		"https://user:secret@github.com/acme/a.git?token=x":  "https://github.com/acme/a/blob/" + file,
		"https://secret@github.com/acme/a/":                  "https://github.com/acme/a/blob/" + file,
		"ssh://git@ssh.github.com:443/acme/a":                "https://github.com/acme/a/blob/" + file,
		"https://ci:se@cret@gitlab.example.invalid:8443/a/b": "https://gitlab.example.invalid:8443/a/b/-/blob/" + file,
		"git@gitlab.com:group/sub/a.git":                     "https://gitlab.com/group/sub/a/-/blob/" + file,
		"https://github.x:1/secret@host.invalid/a/b":         "",
		"https://host.invalid/acme/a":                        "",
		"../elsewhere":                                       "",
	} {
		r.git("config remote.origin.url " + remote)
		if got := inner.site(project.Options{Provenance: true}).SourceURL; got != want {
			t.Errorf("%s gives %q, want %q", remote, got, want)
		}
	}
	inner.write(files{".tracemark.yaml": basicConfig + "site: {source_url: 'https://me:secret@host.invalid/{commit}/{path}#{line}'}\n"})
	if got, want := inner.site(project.Options{Provenance: true}).SourceURL, "https://host.invalid/"+commit+"/{path}#{line}"; got != want {
		t.Errorf("the pattern gives %q, want %q", got, want)
	}
	if got := inner.site(project.Options{}).SourceURL; got != "" {
		t.Errorf("without provenance it is %q", got)
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestASiteAccountsForEveryFile(t *testing.T) {
	t.Parallel()
	site := newRepo(t, basic(files{
		".tracemark.yaml": basicConfig + "exclude: [old/**]\n", "old/a.md": "", "a.png": "\x00", "src/a.py": "# Implements: REQ-1, REQ-77\n",
	})).site(project.Options{})
	got := describe(site.Files(), func(f report.File) string { return f.Path + ": " + f.Skipped })[1:]
	if want := []string{"a.png: it is not text", "docs/base.md: ", "old/a.md: the configuration excludes it", "src/a.py: "}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
	if component := site.Row(len(site.Graph.Items()) - 1); component.State != report.StateViolation {
		t.Errorf("%s cites an unknown ID, and is %s", component.ID, component.State)
	}
}

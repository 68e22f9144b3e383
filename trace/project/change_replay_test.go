package project_test

import (
	"cmp"
	"encoding/json"
	"maps"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

// replayed is how many commits a replay takes.
const replayed = 100

// BenchmarkReplay measures how well change foretells real commits of the clone at $TRACEMARK_CLONE. For each of the
// last commits that modify 2 to 10 files, it names the first file at the commit's parent, and looks for one of the
// others in the top three. It does the same for two plain counts, and for the program at $TRACEMARK_EARLIER.
func BenchmarkReplay(b *testing.B) {
	clone := repo{b, os.Getenv("TRACEMARK_CLONE")}
	if clone.dir == "" {
		b.Skip("set TRACEMARK_CLONE to the path of a full clone")
	}
	commits := clone.smallCommits()
	commits = commits[:min(len(commits), replayed)]
	if len(commits) == 0 {
		b.Fatal("no commit modifies 2 to 10 files")
	}
	replay := func(name string, rank ranking) {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				b.ReportMetric(repo{b, clone.dir}.hitRate(commits, rank), "%hit")
				b.ReportMetric(float64(len(commits)), "commits")
			}
		})
	}

	p := clone.open(project.Options{Cache: b.TempDir(), Memory: &project.Memory{}})
	replay("change", func(r repo, commit, file string) []string {
		answer, err := p.Change(project.ChangeQuery{Against: commit, To: commit, Files: []string{file}})
		r.must(err)
		return affectedPaths(answer.Affected)
	})
	replay("most-together", repo.mostTogether)
	replay("most-changed", repo.mostChanged)
	program := os.Getenv("TRACEMARK_EARLIER")
	if program != "" {
		replay("earlier", func(r repo, commit, file string) []string { return r.rankedBy(program, commit, file) })
	}
}

// ranking lists what to check beside a file, from what was known at a commit.
type ranking func(r repo, commit, file string) []string

type pastCommit struct {
	parent string
	// files holds the modified files, sorted.
	files []string
}

// hitRate returns the percentage of commits for whose first file a ranking has another of their files in its top three.
func (r repo) hitRate(commits []pastCommit, rank ranking) float64 {
	hits := 0
	for _, c := range commits {
		ranked := rank(r, c.parent, c.files[0])
		top := ranked[:min(len(ranked), 3)]
		if slices.ContainsFunc(top, func(file string) bool { return slices.Contains(c.files[1:], file) }) {
			hits++
		}
	}
	return 100 * float64(hits) / float64(len(commits))
}

// smallCommits returns the commits, other than merges, that modify 2 to 10 files, newest first.
func (r repo) smallCommits() []pastCommit {
	var commits []pastCommit
	log := r.git("-c core.quotePath=false log --no-merges -M --diff-filter=M --name-only --format=%x00%P")
	for text := range strings.SplitSeq(log, "\x00") {
		lines := describe(strings.Split(text, "\n"), strings.TrimSpace)
		modified := len(lines) - 1
		if modified >= 2 && modified <= 10 {
			commits = append(commits, pastCommit{lines[0], slices.Sorted(slices.Values(lines[1:]))})
		}
	}
	return commits
}

func (r repo) mostChanged(commit, file string) []string {
	return mostFrequent(r.changesUpTo(commit), file)
}

func (r repo) mostTogether(commit, file string) []string {
	lacksFile := func(files []string) bool { return !slices.Contains(files, file) }
	return mostFrequent(slices.DeleteFunc(r.changesUpTo(commit), lacksFile), file)
}

// changesUpTo asks git for the files of each change that led to a commit, under the names that they have there.
func (r repo) changesUpTo(commit string) [][]string {
	names := map[string]string{}
	for file := range strings.SplitSeq(r.git("-c core.quotePath=false ls-tree -r --name-only "+commit), "\n") {
		names[file] = file
	}
	var changes [][]string
	log := r.git("-c core.quotePath=false log --first-parent -M --name-status --format=%x00 " + commit)
	for text := range strings.SplitSeq(log, "\x00") {
		var files []string
		for line := range strings.SplitSeq(text, "\n") {
			// A line is a status and a path, or for a rename the old path and the new.
			fields := strings.Split(line, "\t")
			name := names[fields[len(fields)-1]]
			if name != "" {
				files = append(files, name)
				names[fields[1]] = name
			}
		}
		changes = append(changes, files)
	}
	return changes
}

// mostFrequent ranks all files but one by how many of the changes they are in.
func mostFrequent(changes [][]string, besides string) []string {
	counts := map[string]int{}
	for _, file := range slices.Concat(changes...) {
		counts[file]++
	}
	delete(counts, besides)
	return slices.SortedFunc(maps.Keys(counts), func(a, b string) int {
		return cmp.Or(cmp.Compare(counts[b], counts[a]), strings.Compare(a, b))
	})
}

// rankedBy returns what another build of tracemark suggests for a file.
func (r repo) rankedBy(program, commit, file string) []string {
	cmd := exec.Command(program, "change", "--against", commit, "--to", commit, "--file", file, "--format", "json")
	cmd.Dir = r.dir
	cmd.Stderr = os.Stderr
	output, err := cmd.Output()
	r.must(err)
	var answer struct{ Affected []report.AffectedFile }
	r.must(json.Unmarshal(output, &answer))
	return affectedPaths(answer.Affected)
}

func affectedPaths(affected []report.AffectedFile) []string {
	return describe(affected, func(f report.AffectedFile) string { return f.Path })
}

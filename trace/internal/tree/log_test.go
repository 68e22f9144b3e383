package tree

import (
	"bytes"
	"fmt"
	"math/rand/v2"
	"os/exec"
	"slices"
	"strings"
	"testing"
)

// importHistory adds some files in a first commit, and then changes one to five in each further commit.
func importHistory(tb testing.TB, dir string, commits int, files []string) {
	tb.Helper()
	random := rand.New(rand.NewPCG(1, 1))
	var stream bytes.Buffer
	write := func(file string, version int) {
		content := fmt.Sprintf("# %s\nversion = %d\n", file, version)
		fmt.Fprintf(&stream, "M 100644 inline %s\ndata %d\n%s\n", file, len(content), content)
	}
	for i := range commits {
		fmt.Fprintf(&stream, "commit refs/heads/main\ncommitter A <a@example.invalid> %d +0200\n", 1e9+i*600)
		stream.WriteString("data 5\nnext\n")
		for j := 0; i == 0 && j < len(files); j++ {
			write(files[j], i)
		}
		for range 1 + random.IntN(5) {
			file := files[random.IntN(len(files))]
			if random.IntN(20) == 0 {
				fmt.Fprintf(&stream, "D %s\n", file)
			} else {
				write(file, i)
			}
		}
	}
	cmd := exec.Command("git", "-C", dir, "fast-import", "--quiet")
	cmd.Stdin = &stream
	out, err := cmd.CombinedOutput()
	if err != nil {
		tb.Fatalf("%v\n%s", err, out)
	}
}

// walkMainline gives each step to a function.
func walkMainline(tb testing.TB, root string, visit func(Step)) {
	tb.Helper()
	disk := &Disk{}
	defer disk.Close()
	repo, err := disk.OpenRepo(root)
	if err != nil {
		tb.Fatal(err)
	}
	head, err := repo.Resolve("main")
	if err != nil {
		tb.Fatal(err)
	}
	for step, err := range repo.Mainline(head) {
		if err != nil {
			tb.Fatal(err)
		}
		visit(step)
	}
}

// Verifies: REQ-CHANGE
func TestTheMainlineIsThatOfGitLog(t *testing.T) {
	m := newMachine(t)
	// These sort differently as files and as folders, and take each other's place.
	importHistory(t, m.path(pump), 400, strings.Fields("a a.b a/b a/b/c a/b.c a0 a-b/c b/a b/c/d b/c/e b/c b0/a"))
	want := strings.Fields(m.git(pump, "log --format=%ct --name-only --no-renames main"))
	var got []string
	walkMainline(t, m.path(pump), func(step Step) {
		got = append(got, fmt.Sprint(step.Committed.Unix()))
		got = append(got, pathsOf(step.Deltas)...)
	})
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

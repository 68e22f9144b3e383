package index

import (
	"bytes"
	"crypto/sha1"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
)

type repository struct {
	tb  testing.TB
	dir string
}

func (r repository) git(input, command string) string {
	r.tb.Helper()
	cmd := exec.Command("git", strings.Fields(command)...)
	cmd.Dir = r.dir
	cmd.Stdin = strings.NewReader(input)
	cmd.Env = []string{"PATH=" + os.Getenv("PATH"), "GIT_CONFIG_GLOBAL=" + os.DevNull, "GIT_CONFIG_NOSYSTEM=1"}
	out, err := cmd.Output()
	if err != nil {
		r.tb.Fatal(command, err)
	}
	return string(out)
}

// stage gives every step-th file of a range a mode. The mode 0 removes it.
func (r repository) stage(mode string, from, to, step int) {
	r.tb.Helper()
	var lines strings.Builder
	for i := from; i < to; i += step {
		fmt.Fprintf(&lines, "%s %040d 0\tdir/%04d%s\n", mode, i+1, i, strings.Repeat("x", i%9))
	}
	r.git(lines.String(), "update-index --index-info")
}

// newIndex stages some files, a long path and a conflict, and changes many of them after a command.
func newIndex(tb testing.TB, files int, command string) repository {
	tb.Helper()
	r := repository{tb, tb.TempDir()}
	r.git("", "init -q")
	r.git("", "config splitIndex.maxPercentChange 100")
	r.stage("100644", 0, files, 1)
	r.git(fmt.Sprintf("100644 %040d 0\t%sa\n", 1, strings.Repeat("long/", files)), "update-index --index-info")
	r.git("", command)
	r.stage("100755", files/10, files/2, 1)
	r.stage("0", files/3, files, 7)
	r.stage("120000", files-3, files+3, 1)
	r.git(fmt.Sprintf("100644 %040d 2\tboth\n100644 %040d 3\tboth\n", 1, 2), "update-index --index-info")
	r.git("", "update-index --skip-worktree dir/0000")
	return r
}

func (r repository) read(name string) ([]byte, error) {
	return os.ReadFile(filepath.Join(r.dir, ".git", name))
}

func (r repository) raw() []byte {
	r.tb.Helper()
	raw, err := r.read("index")
	if err != nil {
		r.tb.Fatal(err)
	}
	return raw
}

// withoutChecksum is the index as index.skipHash leaves it.
func withoutChecksum(raw []byte) []byte {
	return slices.Concat(raw[:len(raw)-sha1.Size], make([]byte, sha1.Size))
}

func forms() []string {
	return []string{
		"version", "update-index --index-version 4",
		"update-index --split-index", "update-index --split-index --index-version 4",
	}
}

func TestTheEntriesAreThoseThatGitLists(t *testing.T) {
	t.Parallel()
	for _, form := range forms() {
		r := newIndex(t, 900, form)
		want := r.git("", "ls-files --stage")
		for _, raw := range [][]byte{r.raw(), withoutChecksum(r.raw())} {
			entries, err := Decode(raw, r.read)
			var got strings.Builder
			for _, e := range entries {
				fmt.Fprintf(&got, "%o %s %d\t%s\n", uint32(e.Mode), e.Hash, e.Stage, e.Path)
				if e.SkipWorktree != (e.Path == "dir/0000") {
					t.Errorf("%s: %s has the wrong flag", form, e.Path)
				}
			}
			if err != nil || got.String() != want {
				t.Errorf("%s: the entries differ from git's: %v", form, err)
			}
		}
	}
}

// Verifies: REQ-FAULTS
func TestAnIndexThatCannotBeReadIsRefusedWithItsCause(t *testing.T) {
	t.Parallel()
	r := newIndex(t, 20, "update-index --split-index")
	unsummed := withoutChecksum(r.raw())
	for what, c := range map[string]struct {
		raw  []byte
		want string
	}{
		"empty":             {nil, "damaged"},
		"altered":           {bytes.Replace(r.raw(), []byte("both"), []byte("bath"), 1), "damaged"},
		"cut":               {withoutChecksum(r.raw()[:100]), "damaged"},
		"a later version":   {slices.Concat([]byte("DIRC\x00\x00\x00\x05"), unsummed[8:]), "version 5"},
		"a later extension": {bytes.Replace(unsummed, []byte("link"), []byte("next"), 1), `"next"`},
	} {
		_, err := Decode(c.raw, r.read)
		if err == nil || !strings.Contains(err.Error(), c.want) {
			t.Errorf("%s: got %v", what, err)
		}
	}
	_, err := Decode(r.raw(), func(string) ([]byte, error) { return nil, fs.ErrNotExist })
	if !errors.Is(err, ErrDamaged) || !strings.Contains(err.Error(), "sharedindex.") {
		t.Errorf("without its shared part: got %v", err)
	}
}

// FuzzIndex holds that an index is refused, or gives no more entries than it and its shared part have room for.
func FuzzIndex(f *testing.F) {
	shared := map[string][]byte{}
	for _, form := range forms() {
		r := newIndex(f, 10, form)
		f.Add(withoutChecksum(r.raw()))
		_, err := Decode(r.raw(), func(name string) (raw []byte, err error) {
			shared[name], err = r.read(name)
			return shared[name], err
		})
		if err != nil {
			f.Fatal(err)
		}
	}
	f.Fuzz(func(t *testing.T, raw []byte) {
		size := len(raw)
		entries, _ := Decode(raw, func(name string) ([]byte, error) {
			size += len(shared[name])
			return shared[name], nil
		})
		if len(entries) > size/64 {
			t.Errorf("%d bytes give %d entries", size, len(entries))
		}
	})
}

package tree

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"
)

var seeds = flag.Int("seeds", 20, "how many working trees are held against git status")

const pump = "work/pump"

func (m machine) path(name string) string { return filepath.Join(m.home, name) }

func (m machine) commit(folder string) {
	m.t.Helper()
	m.git(folder, "add -A")
	m.git(folder, "commit -q --allow-empty -m next")
}

// status compares a working tree with its HEAD.
func (m machine) status(folder string) (Status, *Repo, *Tree) {
	m.t.Helper()
	repo := m.open(folder)
	working, err := repo.disk.Working(m.path(folder), repo)
	m.must(err)
	status, err := repo.Status(m.head(repo), working)
	m.must(err)
	return status, repo, working
}

func (m machine) head(repo *Repo) Hash {
	m.t.Helper()
	head, _, err := repo.Head()
	m.must(err)
	return head
}

func pathsOf(deltas []Delta) []string {
	var paths []string
	for _, delta := range deltas {
		paths = append(paths, delta.Path())
	}
	return paths
}

func (m machine) expectPaths(what string, got []string, want string) {
	m.t.Helper()
	if strings.Join(got, " ") != want {
		m.t.Errorf("%s: got %q, want %q", what, got, want)
	}
}

func (m machine) expectChanged(folder, want string) {
	m.t.Helper()
	status, _, _ := m.status(folder)
	m.expectPaths("changed", pathsOf(status.Deltas), want)
}

// backdate gives a file a time at which git no longer suspects that it is still being written.
func (m machine) backdate(name string, by time.Duration) {
	m.t.Helper()
	m.must(os.Chtimes(m.path(name), time.Time{}, time.Now().Add(-by)))
}

// installFilters gives git a filter that changes case, and one that stores files as the specification of Git LFS says.
func (m machine) installFilters() {
	m.t.Helper()
	_, err := exec.LookPath("sha256sum")
	if err != nil {
		m.t.Skip(err)
	}
	m.write("lfs/clean", `cat > $W/lfs/new; test -s $W/lfs/new || exit 0
oid=$(sha256sum < $W/lfs/new | cut -c1-64); mv $W/lfs/new $W/lfs/$oid
printf 'version https://git-lfs.github.com/spec/v1\noid sha256:%s\nsize %s\n' $oid $(wc -c < $W/lfs/$oid)`)
	m.write("lfs/smudge", `cat $W/lfs/$(sed -n 's/^oid sha256://p')`)
	m.write(".gitconfig", `[filter "lfs"]
clean = sh $W/lfs/clean
smudge = sh $W/lfs/smudge
[filter "up"]
clean = tr a-z A-Z
smudge = tr A-Z a-z
`)
}

// sample is a file as someone first wrote it, and its attributes.
type sample struct{ attributes, content string }

func samples() []sample {
	const text = "one\ntwo $Id$\n"
	const little, big = "o\x00n\x00e\x00\n\x00", "\x00o\x00n\x00e\x00\n"
	return []sample{
		{"", text}, {"", ""}, {"", "one\r\nmixed\n"}, {"", "o\x00ne\r\n"},
		{"text", text}, {"text=auto", text}, {"text=auto eol=crlf", text}, {"eol=crlf", text}, {"crlf", text},
		{"-text", "one\r\n"}, {"binary", "one\r\n"}, {"text eol=crlf", "o\x00ne\n"},
		{"ident", text}, {"ident eol=crlf", text}, {"stamped", text},
		{"filter=lfs -text", "o\x00ne\r\n"}, {"filter=lfs -text", text},
		{"filter=up", "one\n"}, {"filter=unknown", text},
		{"working-tree-encoding=UTF-16", "\xff\xfe" + little}, {"working-tree-encoding=UTF-16", "\xfe\xff" + big},
		{"working-tree-encoding=UTF-16LE-BOM text eol=crlf", "\xff\xfe" + little},
		{"working-tree-encoding=utf-16le", little}, {"working-tree-encoding=UTF-16BE", big},
		{"working-tree-encoding=UTF-32LE", "o\x00\x00\x00\n\x00\x00\x00"},
		{"working-tree-encoding=ISO-8859-1 ident", "one \xe9\x85 $Id$\n"},
		{"working-tree-encoding=CP1252", "one \x80\n"},
		{"working-tree-encoding=SHIFT-JIS", "one \x93\xfa\x96\x7b\n"},
	}
}

// trial is a repository whose settings, files and edits all come from one seed.
type trial struct {
	machine
	random *rand.Rand
	files  []string
}

func (r *trial) pick(choices ...string) string { return choices[r.random.IntN(len(choices))] }

func (r *trial) checkOut() {
	r.installFilters()
	attributes := map[string]string{".gitattributes": "[attr]stamped ident text\n"}
	for i, s := range samples() {
		name := fmt.Sprintf("f%02d.txt", i)
		folder := r.pick("", "a/", "a/b/")
		home := r.pick(".gitattributes", folder+".gitattributes", ".git/info/attributes", "../../xdg/git/attributes")
		attributes[home] += r.pick(name, `"`+name+`"`, "**/"+name, name[:3]+".*") + " " + s.attributes + "\n"
		r.write(pump+"/"+folder+name, s.content)
		r.files = append(r.files, folder+name)
	}
	for home, text := range attributes {
		r.write(pump+"/"+home, text)
	}
	r.write(pump+"/.gitignore", "Build/\n*.[K-M]og\n")
	r.write(pump+"/run.sh", "one\n")
	r.must(os.Chmod(r.path(pump+"/run.sh"), 0o777))
	r.must(os.Symlink("run.sh", r.path(pump+"/link")))
	r.files = append(r.files, "run.sh", "link")
	r.commit(pump)
	r.write(pump+"/.git/config", fmt.Sprintf(
		"[core]\nautocrlf = %s\neol = %s\nsymlinks = %s\nfileMode = %s\nignoreCase = %s\nsafecrlf = false\n%s\n",
		r.pick("true", "input", "false"), r.pick("lf", "crlf"), r.pick("true", "No"), r.pick("true", "False", "0"),
		r.pick("true", "false"), r.pick("", "splitIndex", "[feature]\nmanyFiles")))
	for _, file := range append([]string{".git/index"}, r.files...) {
		r.must(os.Remove(r.path(pump + "/" + file)))
	}
	r.git(pump, "reset -q --hard")
}

func (r *trial) act(file string) {
	path := r.path(pump + "/" + file)
	info, err := os.Lstat(path)
	r.must(err)
	action := r.pick("none", "touch", "touch", "edit", "edit", "remove", "chmod", "link")
	if action == "remove" || action == "link" || !info.Mode().IsRegular() {
		r.must(os.Remove(path))
		if action != "remove" {
			r.must(os.Symlink(r.pick("run.sh", "gone"), path))
		}
		return
	}
	switch action {
	case "chmod":
		r.must(os.Chmod(path, info.Mode()^0o100))
	case "edit":
		content, err := os.ReadFile(path)
		r.must(err)
		r.write(pump+"/"+file, strings.Replace(string(content), "o", "x", 1))
		fallthrough
	case "touch":
		r.backdate(pump+"/"+file, time.Minute)
	}
}

func (r *trial) edit() {
	byCommand := map[string]string{}
	for _, file := range r.files {
		r.act(file)
		command := r.pick("", "", "", "", "", "add", "update-index --skip-worktree", "update-index --assume-unchanged")
		byCommand[command] += " " + file
	}
	delete(byCommand, "")
	for command, files := range byCommand {
		r.git(pump, command+files)
	}
	for _, file := range []string{"build/x", "a/Build/x", "a/new.log", "new.Log", "new.txt"} {
		r.write(pump+"/"+file, "new\n")
	}
	r.must(os.Symlink("new.txt", r.path(pump+"/new-link")))
	r.git(pump, r.pick("add -N new.txt", "add new.txt", "version"))
}

// expectAgreement allows one difference: a file whose filter is not run may be listed, if it is named as such.
func (r *trial) expectAgreement() {
	r.t.Helper()
	status, _, _ := r.status(pump)
	var want []string
	listed := r.git(pump, "--no-optional-locks status --porcelain -z --no-renames --untracked-files=all")
	for line := range strings.FieldsFuncSeq(listed, func(r rune) bool { return r == 0 }) {
		want = append(want, line[3:])
	}
	for _, file := range status.Unfiltered {
		if !strings.Contains(r.git(pump, "check-attr filter "+file), "filter: up") {
			r.t.Errorf("%s has no filter that cannot be run", file)
		}
	}
	want = append(want, status.Unfiltered...)
	slices.Sort(want)
	r.expectPaths("changed", pathsOf(status.Deltas), strings.Join(slices.Compact(want), " "))
}

// Verifies: REQ-CHANGE
func TestTheChangedFilesAreThoseOfGitStatus(t *testing.T) {
	for seed := range *seeds {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			r := &trial{machine: newMachine(t), random: rand.New(rand.NewPCG(uint64(seed), 1))}
			r.checkOut()
			r.expectAgreement()
			r.edit()
			r.expectAgreement()
		})
	}
}

// Verifies: REQ-CHANGE
func TestWhatCountsAsAnEdit(t *testing.T) {
	for what, c := range map[string]struct{ attributes, committed, saved, want string }{
		"line ends":                    {"", "a\nb\n", "a\r\nb\r\n", ""},
		"line ends beside a NUL":       {"", "a\x00\n", "a\x00\r\n", "f"},
		"line ends beside a control":   {"", "a\x01\n", "a\x01\r\n", "f"},
		"a further CR":                 {"", "a\r\n", "a\r\r\n", "f"},
		"line ends of a binary file":   {"binary", "a\n", "a\r\n", "f"},
		"line ends in Git LFS":         {"filter=lfs", "a\n", "a\r\n", "f"},
		"an ident":                     {"ident", "$Id$\n", "$Id: 12 $\n", ""},
		"an ident that is not asked":   {"", "$Id$\n", "$Id: 12 $\n", "f"},
		"an ident that is taken back":  {"ident\nf !ident", "$Id$\n", "$Id: 12 $\n", "f"},
		"an ident over two lines":      {"ident", "$Id$\n", "$Id: 12\n$\n", "f"},
		"a line with a wrong name":     {"ident wrong/name", "$Id$\n", "$Id: 12 $\n", "f"},
		"bytes outside the encoding":   {"working-tree-encoding=UTF-16LE", "\xfd\xff", "\x00\xd8", "f"},
		"saved in another encoding":    {"working-tree-encoding=ISO-8859-1", "\xe9", "\xc3\xa9", "f"},
		"the same size under a filter": {"filter=up", "one\n", "two\n", "f"},
	} {
		t.Run(what, func(t *testing.T) {
			m := newMachine(t)
			m.installFilters()
			m.write(pump+"/.gitattributes", "f "+c.attributes+"\n")
			m.write(pump+"/f", c.committed)
			m.commit(pump)
			m.write(pump+"/f", c.saved)
			status, repo, working := m.status(pump)
			m.expectPaths("changed", pathsOf(status.Deltas), c.want)
			uncommitted, err := repo.Uncommitted(working, m.head(repo))
			m.must(err)
			m.expectPaths("uncommitted", uncommitted, c.want)
		})
	}
}

func TestAFilteredFileCountsUntilGitHasReadIt(t *testing.T) {
	m := newMachine(t)
	m.installFilters()
	m.write(pump+"/.gitattributes", "f filter=up\n")
	m.write(pump+"/f", "one\n")
	m.commit(pump)
	m.backdate(pump+"/f", time.Minute)
	status, _, _ := m.status(pump)
	m.expectPaths("changed", pathsOf(status.Deltas), "f")
	m.expectPaths("unfiltered", status.Unfiltered, "f")
	m.git(pump, "status")
	m.expectChanged(pump, "")
}

// A report must not claim a commit whose files it did not read, whatever git is told.
func TestAnEditThatGitPassesOverIsStillUncommitted(t *testing.T) {
	for _, mark := range []string{"--skip-worktree", "--assume-unchanged"} {
		m := newMachine(t)
		m.write(pump+"/edited", "one\n")
		m.write(pump+"/same", "one\n")
		m.commit(pump)
		m.git(pump, "update-index "+mark+" edited same")
		m.write(pump+"/edited", "two\n")
		status, repo, working := m.status(pump)
		m.expectPaths("changed", pathsOf(status.Deltas), "")
		m.expectPaths("passed over", status.PassedOver, "edited")
		uncommitted, err := repo.Uncommitted(working, m.head(repo))
		m.must(err)
		m.expectPaths("uncommitted", uncommitted, "edited")
		deltas, err := repo.DiffWorking(m.head(repo), working)
		m.must(err)
		m.expectPaths("differing", pathsOf(deltas), "edited")
	}
}

func TestASparseCheckoutShowsOnlyWhatWasEdited(t *testing.T) {
	for _, form := range []string{"--sparse-index", "--no-sparse-index"} {
		m := newMachine(t)
		for _, file := range []string{"in/a", "out/b", "out/deep/c", "out/deep/d"} {
			m.write(pump+"/"+file, "one\n")
		}
		m.commit(pump)
		m.git(pump, "sparse-checkout set "+form+" in")
		m.expectChanged(pump, "")
		m.write(pump+"/out/deep/c", "two\n")
		m.expectChanged(pump, "out/deep/c")
		m.expectChanged(pump+"/out/deep", "c")
		m.write(pump+"/in/a", "two\n")
		m.git(pump, "add in/a")
		m.expectStaged(m.open(pump), "in/a")
	}
}

func TestAFileBehindASymlinkIsGone(t *testing.T) {
	m := newMachine(t)
	m.write(pump+"/docs/a", "one\n")
	m.commit(pump)
	m.must(os.Rename(m.path(pump+"/docs"), m.path("moved")))
	m.must(os.Symlink(m.path("moved"), m.path(pump+"/docs")))
	m.expectChanged(pump, "docs docs/a")
}

// A folder that is reached under two names stands for a file system that ignores case or normalises Unicode.
func TestAFileKeepsItsTrackedSpelling(t *testing.T) {
	m := newMachine(t)
	m.write(pump+"/Docs/a", "one\n")
	m.write(pump+"/Other", "one\n")
	m.commit(pump)
	m.git(pump, "config core.ignoreCase true")
	m.must(os.Rename(m.path(pump+"/Docs"), m.path(pump+"/docs")))
	m.must(os.Rename(m.path(pump+"/Other"), m.path(pump+"/other")))
	want := "Docs/a other"
	if os.Symlink("docs", m.path(pump+"/Docs")) != nil {
		want = "Docs/a Other"
	}
	_, _, working := m.status(pump)
	m.expectPaths("listed", (&Tree{Files: working.Files}).paths(), want)
}

// Verifies: REQ-FROZEN
func TestAWorkingFileReadsAsInItsCommit(t *testing.T) {
	m := newMachine(t)
	m.write(pump+"/.gitattributes",
		"latin working-tree-encoding=latin1\nwide working-tree-encoding=UTF-16LE\nid ident\n")
	m.write(pump+"/latin", "5 \xb5g\n")
	m.write(pump+"/wide", "a\x00\n\x00")
	m.write(pump+"/id", "$Id$\n")
	m.must(os.Symlink("latin", m.path(pump+"/link")))
	m.commit(pump)
	m.git("", "clone -q -c core.symlinks=false -c core.autocrlf=true "+pump+" clone")
	_, repo, working := m.status("clone")
	committed, err := repo.Revision(m.head(repo))
	m.must(err)
	m.expectPaths("listed", working.paths(), ".gitattributes id latin wide")
	for file, want := range map[string]string{"latin": "5 µg\n", "wide": "a\n", "id": "$Id$\n"} {
		got, err := working.ReadPath(file)
		if got != want || err != nil {
			t.Errorf("%s reads as %q, want %q: %v", file, got, want, err)
		}
	}
	for _, file := range []string{"latin", "wide", "id", "link"} {
		if working.Digest(file) != committed.Digest(file) {
			t.Errorf("%s has another digest than in its commit", file)
		}
	}
}

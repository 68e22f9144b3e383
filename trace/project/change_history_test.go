package project_test

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/project"
)

// touch commits a further line in each file.
func (r repo) touch(names ...string) {
	r.t.Helper()
	for _, name := range names {
		text, err := os.ReadFile(r.path(name))
		if err != nil {
			text = []byte(prose(name))
		}
		r.write(files{name: string(text) + "more\n"})
	}
	r.commit()
}

func (r repo) companions(file, since string) []string {
	r.t.Helper()
	return affectedOf(r.change(project.ChangeQuery{Files: []string{file}, Since: since}))
}

// Verifies: REQ-CHANGE
func TestHistoryFollowsRenamesAndCountsABranchOnce(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.touch("old.txt", "schema.sql", "deleted.txt")
	r.touch("old.txt", "schema.sql", "twice.txt")
	r.git("mv old.txt pay.txt", "mv schema.sql db.sql", "rm -q deleted.txt")
	r.touch("pay.txt")
	r.git("switch -q -c topic")
	r.touch("pay.txt")
	r.touch("db.sql")
	r.touch("pay.txt")
	r.git("switch -q main", "merge -q --no-ff topic -m merge")
	r.touch("pay.txt")
	r.touch("pay.txt", "twice.txt")
	bulk := []string{"pay.txt", "twice.txt"}
	for i := range 30 {
		bulk = append(bulk, fmt.Sprintf("bulk/%d.txt", i))
	}
	r.touch(bulk...)
	expect(t, "companions", r.companions("pay.txt", ""), `
		medium db.sql: changed together with pay.txt in 4 of its last 6 changes (67%)
		review twice.txt: changed together with pay.txt in 2 of its last 6 changes (33%)`)
	if h := r.change(project.ChangeQuery{Files: []string{"pay.txt"}}).History; h.Changes != 6 || h.Bulk != 1 {
		t.Errorf("history: %+v", h)
	}
}

// Verifies: REQ-CACHE
func TestARenameIsCachedOnlyIfItsFilesWereRead(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	for range 3 {
		r.touch("old.txt", "db.sql")
	}
	blob := tree.BlobOf(prose("old.txt") + "more\nmore\nmore\n").String()
	object := r.path(".git/objects/" + blob[:2] + "/" + blob[2:])
	r.git("mv old.txt pay.txt")
	r.touch("pay.txt")
	cached := project.Options{Cache: t.TempDir(), CachesScan: true}
	companions := func() []string {
		changed, err := r.open(cached).Change(project.ChangeQuery{Files: []string{"pay.txt"}})
		r.must(err)
		return affectedOf(changed)
	}
	const followed = "medium db.sql: changed together with pay.txt in 3 of its last 4 changes (75%)"
	r.must(os.Rename(object, object+".away"))
	expect(t, "without the old text", companions(),
		"review db.sql: was in 3 of the repository's last 4 changes; is in the folder of pay.txt")
	r.must(os.Rename(object+".away", object))
	expect(t, "with it", companions(), followed)
	r.must(os.Remove(object))
	expect(t, "from the cache", companions(), followed)
}

func TestAReusedNameHasNoEarlierHistory(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.touch("a.txt", "first.txt")
	r.git("mv a.txt moved.txt")
	r.commit().touch("a.txt", "second.txt")
	expect(t, "the new file", r.companions("a.txt", ""), "review second.txt: changed together with a.txt in its only change")
	expect(t, "the old file", r.companions("moved.txt", ""), "review first.txt: changed together with moved.txt in 1 of its last 2 changes (50%)")
}

func TestLaterHistoryRanksHigher(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	for _, other := range []string{"early.txt", "early.txt", "late.txt", "late.txt", "pay.txt"} {
		r.touch("pay.txt", other)
	}
	if got := r.companions("pay.txt", ""); len(got) != 2 || !strings.Contains(got[0], "late.txt") {
		t.Errorf("got %q", got)
	}
}

func TestANamesakeRanksHigher(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.touch("pay.txt", "a.txt", "test_pay.txt")
	if got := r.companions("pay.txt", ""); len(got) != 2 || !strings.Contains(got[0], "test_pay.txt") {
		t.Errorf("got %q", got)
	}
}

func TestSinceCountsBackFromTheNewestCommit(t *testing.T) {
	r := newRepo(t, nil)
	for _, year := range []string{"2001", "2003", "2004"} {
		t.Setenv("GIT_COMMITTER_DATE", year+"-06-01T12:00:00Z")
		r.touch("pay.txt", year+".txt")
	}
	for since, want := range map[string]int{"": 3, "1 year ago": 2, "11 months ago": 1, "2003-06-01": 2, "2003-06-02": 1, "2010-01-01": 0} {
		if got := r.companions("pay.txt", since); len(got) != want {
			t.Errorf("since %q: got %q, want %d", since, got, want)
		}
	}
}

func TestAShallowCloneGivesANotice(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.touch("pay.txt", "old.txt")
	r.touch("pay.txt")
	r.touch("pay.txt", "new.txt")
	clone := repo{t, filepath.Join(t.TempDir(), "clone")}
	r.git("clone -q --depth 2 file://" + r.dir + " " + clone.dir)
	c := clone.change(project.ChangeQuery{Files: []string{"pay.txt"}})
	expect(t, "companions", affectedOf(c), "review new.txt: changed together with pay.txt in its only change")
	expectText(t, noticesOf(c.Header), "history: this is a shallow clone")
}

func TestTheFirstCommitAloneSuggestsNothing(t *testing.T) {
	t.Parallel()
	r := newRepo(t, nil)
	r.touch("pay.txt", "a.txt", "b.txt", "c.txt")
	expect(t, "imported", r.companions("pay.txt", ""), "")
	r.touch("pay.txt", "a.txt")
	expect(t, "changed again", r.companions("pay.txt", ""), "medium a.txt: changed together with pay.txt in 2 of its last 2 changes (100%)")
}

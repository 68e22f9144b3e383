package project_test

import (
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

// Verifies: REQ-GATE-ON
func TestAnOwnershipPathThatMatchesNothing(t *testing.T) {
	t.Parallel()
	for glob, meant := range map[string]string{
		"src/auht": "src/auth/a.py", "Src/auth": "src/auth/a.py", "auth": "src/auth/a.py", "src/pay": "src/pay.py",
		"deploy/*.yml": "deploy/app.yaml", "*.txt": "api/v1/a.txt", "src/billing": "", "api/v2": "", "src/*.pl": "",
	} {
		for _, key := range []string{"critical", "escalate"} {
			r := newRepo(t, files{
				".tracemark.yaml": "version: 1\nownership: {" + key + ": ['" + glob + "']}",
				"src/auth/a.py":   "x = 1\n", "src/pay.py": "", "deploy/app.yaml": "", "api/v1/a.txt": "",
			}).commit()
			r.replace("src/auth/a.py", "1", "2")
			expectNotice(t, r.uncommitted().Header, "glob-unmatched", "ownership."+key+": '"+glob+"' matches no file")
			if _, err := r.tryChange(project.ChangeQuery{FailAt: "high"}); meant != "" {
				expectError(t, err, "cannot judge the tier", "nearly matches "+meant)
			} else {
				r.must(err)
			}
		}
	}
	r := newRepo(t, files{".tracemark.yaml": "version: 1\nownership: {critical: [old, new]}", "old/a.txt": prose("a")}).commit()
	r.git("mv old new")
	expectNotice(t, r.uncommitted().Header, "glob-unmatched", "")
}

// Verifies: REQ-GATE-ON
func TestCodeThatAChangeBreaksStopsTheTierGate(t *testing.T) {
	t.Parallel()
	const conflict = "<<<<<<< HEAD\nx = 2\n=======\nx = 3\n>>>>>>> topic\n"
	for _, c := range []struct {
		path, before, after string
		stops               bool
	}{
		{"a.py", "x = 1\n", conflict, true},
		{"a.py", "x = 1\n", "def f(:\n", true},
		{"a.go", "package a\n", "package a\nfunc {\n", true},
		{"a.c", "int x;\n", conflict, true},
		{"a.rb", "x = 1\n", conflict, true},
		{"a.py", "", conflict, true},
		{"a.py", "def f(:\n", "def f(:\n" + conflict, true},
		{"a.py", "def f(:\nx = 1\n", "def f(:\nx = 2\n", false},
		{"a.py", conflict, "x = 2\n", false},
		{"a.py", "x = 1\n", "x = '''\n" + conflict + "'''\n", false},
	} {
		r := newRepo(t, nil)
		if c.before != "" {
			r.write(files{c.path: c.before})
		}
		r.commit().write(files{c.path: c.after})
		if _, err := r.tryChange(project.ChangeQuery{FailAt: "high"}); (err != nil) != c.stops {
			t.Errorf("%+v: got %v", c, err)
		}
	}
}

// Verifies: REQ-CONTRACTS
func TestTheContractGate(t *testing.T) {
	t.Parallel()
	query := project.ChangeQuery{FailOnBreaking: true}
	r := newRepo(t, files{"a.graphql": "type Query { a: ID }\n", "b.thrift": "struct A {}\n"}).commit()
	r.replace("a.graphql", "a: ID", "a: ID b: ID")
	expect(t, "compatible", r.change(query).Failures, "")
	r.replace("b.thrift", "A", "B")
	_, err := r.tryChange(query)
	expectError(t, err, "cannot judge whether a contract breaks", "b.thrift is ")
	r.replace("a.graphql", "a: ID ", "")
	expect(t, "breaking", r.change(query).Failures, "the change breaks a.graphql")
	expect(t, "not asked", r.uncommitted().Failures, "")
}

func TestAMigrationThatIsJudgedIsNotCalledUnread(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"db/migrations/001_a.sql": "CREATE TABLE a (n int);\n"}).commit()
	r.write(files{"db/migrations/002_b.sql": "DROP TABLE a;\n", "b.rb": "x = 1\n"})
	changed := r.uncommitted()
	if got := noticesCoded(changed.Header, "symbols-unread"); len(changed.Contracts) != 1 || !strings.Contains(got, "NOT READ in b.rb, for want") {
		t.Errorf("got %q and %q", contractsOf(changed), got)
	}
}

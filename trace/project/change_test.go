package project_test

import (
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
	"github.com/tracemark/tracemark/trace/report"
)

func (r repo) tryChange(query project.ChangeQuery) (*report.Change, error) {
	return r.open(project.Options{}).Change(query)
}

func (r repo) change(query project.ChangeQuery) *report.Change {
	r.t.Helper()
	changed, err := r.tryChange(query)
	r.must(err)
	return changed
}

// uncommitted compares the working tree with HEAD.
func (r repo) uncommitted() *report.Change {
	r.t.Helper()
	return r.change(project.ChangeQuery{})
}

func filesOf(c *report.Change) []string {
	return describe(c.Files, func(f report.ChangedFile) string {
		return strings.TrimSpace(fmt.Sprint(f.Status, " ", f.Path, " ", f.OldPath))
	})
}

func symbolsOf(f report.ChangedFile) []string {
	return describe(f.Symbols, func(s report.ChangedSymbol) string { return fmt.Sprint(s.Status, " ", s.Name) })
}

func affectedOf(c *report.Change) []string {
	return describe(c.Affected, func(f report.AffectedFile) string {
		return fmt.Sprintf("%s %s: %s", f.Priority, f.Path, strings.Join(f.Reasons, "; "))
	})
}

// prose returns ten lines that no other name gives.
func prose(name string) string {
	var text strings.Builder
	for i := range 10 {
		fmt.Fprintf(&text, "line %d of %s\n", i, name)
	}
	return text.String()
}

// Verifies: REQ-CHANGE
func TestChangeComparesEachPairOfSides(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"a.txt": prose("a"), "b.txt": prose("b"), ".gitignore": "*.log\n"}).commit()
	r.git("switch -q -c topic")
	r.write(files{"topic.txt": prose("topic")})
	r.commit().git("switch -q main")
	r.write(files{"main.txt": prose("main")})
	r.commit().git("switch -q topic")
	r.write(files{"staged.txt": prose("staged"), "announced.txt": "x"})
	r.git("add staged.txt", "add -N announced.txt")
	r.write(files{"a.txt": "other", "untracked.txt": "new", "ignored.log": "x"})
	const loose = "modified a.txt | added staged.txt | added untracked.txt | added announced.txt"
	before := r.git("status --porcelain")
	for _, c := range []struct {
		query project.ChangeQuery
		want  string
	}{
		{project.ChangeQuery{}, loose},
		{project.ChangeQuery{Staged: true}, "added staged.txt"},
		{project.ChangeQuery{Staged: true, Against: "HEAD~"}, "added staged.txt | added topic.txt"},
		{project.ChangeQuery{Against: "main"}, loose + " | added topic.txt | deleted main.txt"},
		{project.ChangeQuery{Against: "main", MergeBase: true}, loose + " | added topic.txt"},
		{project.ChangeQuery{Against: "main", To: "topic"}, "added topic.txt | deleted main.txt"},
		{project.ChangeQuery{To: "main", MergeBase: true}, "added main.txt"},
		{project.ChangeQuery{Files: []string{"a.txt", "b.txt"}}, "modified a.txt | assumed b.txt"},
	} {
		expect(t, fmt.Sprintf("%+v", c.query), filesOf(r.change(c.query)), c.want)
	}
	expectText(t, noticesOf(r.change(project.ChangeQuery{Files: []string{"b.txt"}}).Header), "NOT COUNTED, though changed: a.txt")
	if after := r.git("status --porcelain"); after != before {
		t.Errorf("the checkout went from\n%s\nto\n%s", before, after)
	}
}

func TestChangeSeesWhatGitSees(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{
		"edited.txt": prose("edited"), "moved.txt": prose("moved"), "gone.txt": prose("gone"), "crlf.txt": prose("crlf"),
		"run.sh": "true\n", "image.bin": "\x00\x01", "old/empty": "", "became/folder": prose("folder"),
	})
	r.must(os.Symlink("edited.txt", r.path("link")))
	r.commit().git("mv edited.txt renamed.txt", "mv moved.txt old/moved.txt", "rm -q gone.txt old/empty link became/folder")
	r.write(files{
		"renamed.txt": prose("edited") + "more\n", "crlf.txt": strings.ReplaceAll(prose("crlf"), "\n", "\r\n"),
		"image.bin": "\x00\x02", "other-empty": "", "became": "a file",
	})
	r.must(os.Chmod(r.path("run.sh"), 0o755))
	r.must(os.Symlink("run.sh", r.path("link")))
	r.git("add link")
	const want = `renamed renamed.txt edited.txt | renamed old/moved.txt moved.txt | deleted gone.txt | modified run.sh | modified link
		modified image.bin | deleted old/empty | added other-empty | deleted became/folder | added became`
	expect(t, "uncommitted", filesOf(r.uncommitted()), want)
	expect(t, "committed", filesOf(r.commit().change(project.ChangeQuery{Against: "HEAD~", To: "HEAD"})), want+" | modified crlf.txt")
	expect(t, "clean", filesOf(r.uncommitted()), "")
}

func TestChangeSeesASubmoduleMove(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"a.txt": "a", "inner/b.txt": "b"})
	r.at("inner").commit()
	expect(t, "clean", filesOf(r.commit().uncommitted()), "")
	r.at("inner").commit()
	expect(t, "moved", filesOf(r.uncommitted()), "modified inner")
}

func TestChangeWithoutHistory(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"pay.py": "def refund():\n    pass\n", "shop.py": "from pay import refund\nrefund()\n"})
	_, err := r.tryChange(project.ChangeQuery{})
	expectError(t, err, "no git repository", "--file")
	c := r.change(project.ChangeQuery{Files: []string{"pay.py"}})
	expect(t, "outside git", affectedOf(c), "high shop.py: calls refund, changed in pay.py")
	expectText(t, noticesOf(c.Header), "there is no commit")
	r.git("init -q")
	expect(t, "before the first commit", filesOf(r.uncommitted()), "added pay.py | added shop.py")
}

func TestChangeRefusesWhatItCannotCompare(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"a.txt": "a\n"}).commit()
	r.git("switch -q --orphan apart", "commit -q --allow-empty -m apart", "switch -q -c other main")
	r.write(files{"a.txt": "b\n"})
	r.commit().git("switch -q main")
	r.write(files{"a.txt": "c\n"})
	r.commit()
	conflict := exec.Command("git", "-C", r.dir, "merge", "other")
	if conflict.Run() == nil {
		t.Fatal("the merge has no conflict")
	}
	for want, query := range map[string]project.ChangeQuery{
		"no branch, tag or commit": {Against: "nowhere"},
		"no common ancestor":       {Against: "apart", MergeBase: true},
		"cannot go together":       {Staged: true, To: "main"},
		"needs --against":          {MergeBase: true},
		"b.txt is no file":         {Files: []string{"a.txt", "b.txt"}},
		"is not understood":        {Since: "last Tuesday"},
		"there is no tier":         {FailAt: "severe"},
		"has a merge conflict":     {Staged: true},
	} {
		_, err := r.tryChange(query)
		expectError(t, err, want)
	}
}

func TestChangeInAProjectBelowTheTop(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"app/.tracemark.yaml": "version: 1\n", "app/a.txt": "a", "app/b.txt": "b", "other.txt": "o", "CODEOWNERS": "/app/a.txt @ann\n"}).commit()
	r.write(files{"app/a.txt": "aa", "other.txt": "oo"})
	c := r.at("app").uncommitted()
	expect(t, "files", filesOf(c), "modified a.txt")
	expect(t, "reviewers", c.Reviewers, "@ann")
	expectText(t, strings.Join(affectedOf(c), "\n"), "review b.txt: changed together with a.txt in its only change")
	expectText(t, noticesOf(c.Header), "only those below app/")
}

const payments = `class Service:
    def __init__(self):
        self.total = 0

    def charge(self):
        return 1

    def refund(self):
        return 2


def audit():
    return 3
`

func shop(t *testing.T) repo {
	t.Helper()
	r := newRepo(t, files{"payment_service.py": payments}).commit()
	r.write(files{
		"refunds.py":  "from payment_service import Service\n\ndef undo(s: Service):\n    return s.refund()\n",
		"checkout.py": "from payment_service import Service\n\ndef pay():\n    return Service().charge()\n",
		"books.py":    "from payment_service import audit\n\naudit()\n",
		"guess.py":    "import payment_service\n\ndef f(x):\n    return x.refund()\n",
		"apart.py":    "x = 1\n",
	})
	return r.commit()
}

// Verifies: REQ-CHANGE
func TestUsersOfChangedSymbolsComeFirst(t *testing.T) {
	t.Parallel()
	const imports = "imports payment_service.py"
	for name, c := range map[string]struct{ old, now, symbols, want string }{
		"a method": {"return 2", "return 22", "modified Service::refund", `
			high refunds.py: calls Service.refund, changed in payment_service.py
			medium guess.py: ` + imports + `; perhaps calls Service.refund, changed in payment_service.py (matched by name only)
			medium books.py: ` + imports + ` | medium checkout.py: ` + imports},
		"a constructor": {"total = 0", "total = 1", "modified Service::__init__", `
			high checkout.py: calls Service, changed in payment_service.py
			medium books.py: ` + imports + ` | medium guess.py: ` + imports + ` | medium refunds.py: ` + imports},
		"a removal": {"def audit", "def check", "added check | deleted audit", `
			high books.py: calls audit, removed from payment_service.py
			medium checkout.py: ` + imports + ` | medium guess.py: ` + imports + ` | medium refunds.py: ` + imports},
		"a comment": {"return 2", "# Why.\n        return   2", "", `
			medium books.py: ` + imports + ` | medium checkout.py: ` + imports + ` | medium guess.py: ` + imports + ` | medium refunds.py: ` + imports},
	} {
		r := shop(t)
		r.replace("payment_service.py", c.old, c.now)
		changed := r.uncommitted()
		expect(t, name, symbolsOf(changed.Files[0]), c.symbols)
		expect(t, name, affectedOf(changed), c.want)
		if first := affectedOf(changed)[0]; c.symbols != "" && !strings.HasPrefix(first, "high") {
			t.Errorf("%s: %q comes first", name, first)
		}
	}
}

func TestUsersOfAFileThatIsGone(t *testing.T) {
	t.Parallel()
	r := shop(t)
	r.git("mv payment_service.py payments.py")
	r.replace("checkout.py", "payment_service", "payments")
	expectText(t, strings.Join(affectedOf(r.uncommitted()), "\n"),
		"high books.py: calls audit, moved to payments.py", "medium guess.py: imports payment_service.py, which is renamed")
	r.git("rm -qf payments.py")
	expectText(t, strings.Join(affectedOf(r.uncommitted()), "\n"), "high books.py: calls audit, removed from payment_service.py")
}

func TestGoImportsGoThroughThePackage(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"pay/refund.go": "package pay\n\nfunc Refund() int { return 1 }\n"}).commit()
	r.write(files{
		"go.mod": "module example.invalid/m\n", "pay/charge.go": "package pay\n\nfunc Charge() int { return Refund() }\n",
		"shop/shop.go": "package shop\n\nimport \"example.invalid/m/pay\"\n\nvar X = pay.Charge()\n",
	})
	r.commit().replace("pay/refund.go", "1", "2")
	expect(t, "edited", affectedOf(r.uncommitted()), "high pay/charge.go: calls Refund, changed in refund.go | medium shop/shop.go: imports refund.go")
	r.git("checkout -q .", "mv pay/refund.go pay/undo.go")
	if moved := strings.Join(affectedOf(r.uncommitted()), "\n"); strings.Contains(moved, "high") {
		t.Errorf("a move within the package strands nobody, but got:\n%s", moved)
	}
}

func TestUnreadCodeIsSaidAndStopsTheGate(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{"a.py": "x = 1\n", "b.rb": "x = 1\n"}).commit()
	r.write(files{"a.py": "x\x00 = 2\n", "b.rb": "x = 2\n"})
	expectText(t, noticesOf(r.uncommitted().Header), "NOT READ in a.py, which cannot be read", "NOT READ in b.rb, for want of a parser")
	_, err := r.tryChange(project.ChangeQuery{FailAt: "high"})
	expectError(t, err, "cannot judge the tier", "a.py")
}

func TestFragmentsAreSaidToShowNoNewEdge(t *testing.T) {
	t.Parallel()
	r := newRepo(t, files{".tracemark.yaml": "version: 1\nfragments: [graph/*.json]", "a.py": "x = 1\n"}).commit()
	r.replace("a.py", "1", "2")
	expectText(t, noticesOf(r.uncommitted().Header), "only a fragment shows is NOT SEEN as new")
}

package project_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/tracemark/tracemark/trace/project"
)

func (r repo) clone(options string) repo {
	r.t.Helper()
	r.git("clone -q " + options + " ../clone")
	return r.at("../clone")
}

// Each of these layouts is one that go-git misreads or refuses when left to itself.
//
// Verifies: REQ-FROZEN
func TestBaselinesAreJudgedInEveryLayout(t *testing.T) {
	t.Parallel()
	after := func(commands ...string) func(repo) repo {
		return func(r repo) repo { r.git(commands...); return r }
	}
	for name, arrange := range map[string]func(repo) repo{
		"packed":          after("gc -q"),
		"detached":        after("checkout -q --detach"),
		"worktree config": after("config core.repositoryformatversion 1", "config extensions.worktreeConfig true"),
		"loose packs":     after("maintenance run --task=loose-objects", "prune-packed"),
		"split index":     after("update-index --split-index"),
		"index version 4": after("update-index --index-version 4"),
		"sparse index":    after("sparse-checkout set --sparse-index docs src tests requests"),
		"linked worktree": func(r repo) repo { r.git("worktree add -q ../linked"); return r.at("../linked") },
		"alternates":      func(r repo) repo { return r.clone("--shared .") },
		"autocrlf":        func(r repo) repo { return r.clone("-c core.autocrlf=true .") },
		"relative alternates": func(r repo) repo {
			clone := r.clone("--shared .")
			clone.write(files{".git/objects/info/alternates": "../../../repo/.git/objects\n"})
			return clone
		},
		"submodule": func(r repo) repo {
			outer := r.at("../outer")
			outer.write(files{"README": "outer"})
			outer.commit().git("-c protocol.file.allow=always submodule -q add ../repo inner")
			return outer.at("inner")
		},
		"root in a subfolder": func(r repo) repo {
			r.write(files{"product/README": "inner"})
			r.git("mv .tracemark.yaml .gitignore docs src tests requests product")
			r.commit().git("tag -d v1", "tag v2", "commit -q --allow-empty -m next")
			return r.at("product/docs").at("..")
		},
	} {
		t.Run(name, func(t *testing.T) {
			r := frozen(t)
			r.write(files{".gitignore": "src/\n", "assets/note.txt": "untraced"})
			r = arrange(r.commit())
			if p := r.open(project.Options{Provenance: true}).Trace().Provenance; p.Commit != r.git("rev-parse HEAD") || p.Dirty {
				t.Errorf("the provenance of a clean checkout is %+v", p)
			}
			expect(t, "clean", r.violations(), "")
			r.replace("docs/a.md", "Queue", "Stack")
			expect(t, "edited", r.violations(), "change-missing DSN-1")
			if len(r.suspects()) != 1 || !r.open(project.Options{Provenance: true}).Trace().Provenance.Dirty {
				t.Errorf("want a dirty tree and the tracked, ignored component as suspect; got %q", r.suspects())
			}
		})
	}
}

// Verifies: REQ-NOTHING-VANISHES
func TestWhereABaselineCannotBeJudged(t *testing.T) {
	t.Parallel()
	withoutObject := func(name string, content *string) func(repo) repo {
		return func(r repo) repo {
			hash := r.git("rev-parse " + name)
			object := filepath.Join(".git/objects", hash[:2], hash[2:])
			r.must(os.Remove(r.path(object)))
			if content != nil {
				r.write(files{object: *content})
			}
			return r
		}
	}
	for name, c := range map[string]struct {
		arrange func(repo) repo
		remedy  string
	}{
		"no git":         {func(r repo) repo { r.must(os.RemoveAll(r.path(".git"))); return r }, "git init"},
		"shallow":        {func(r repo) repo { return r.clone("--depth 1 file://" + r.dir) }, "git fetch --unshallow"},
		"missing blob":   {withoutObject("v1:docs/a.md", nil), "docs/a.md is missing"},
		"missing tree":   {withoutObject("v1^{tree}", nil), "missing from this clone"},
		"damaged object": {withoutObject("v1:docs/a.md", new("not zlib")), "git fsck"},
		"partial": {func(r repo) repo {
			r.git("config uploadpack.allowFilter true")
			return r.clone("--filter=blob:none file://" + r.dir)
		}, "without --filter"},
		"sha256": {func(r repo) repo {
			r.must(os.RemoveAll(r.path(".git")))
			r.git("init -q -b main --object-format=sha256")
			return r.commit()
		}, "sha256"},
	} {
		t.Run(name, func(t *testing.T) {
			r := frozen(t)
			r.replace("docs/a.md", "Other", "Another")
			r = c.arrange(r.commit())
			_, err := r.check(project.CheckQuery{})
			expectError(t, err, c.remedy)
			expectText(t, noticesOf(r.impact("REQ-1").Header), "baselines: NOT VERIFIED", c.remedy)
		})
	}
}

// Verifies: REQ-FILES
func TestTheFilesScannedAreThoseThatGitWouldCommit(t *testing.T) {
	t.Parallel()
	content := files{
		".tracemark.yaml": "version: 1\ncode: {components: ['**']}",
		".gitignore":      "x[!a].py\nlogs/**/\nbuild/\n!build/keep.py\n/top.py\ndeep/**\n!deep/keep.py\n{a,b}.py\n\\#h.py\n**/gen/*.py\nspace.py \r\n",
		"sub/.gitignore":  "*.py\n!mine.py\n!xb.py",
	}
	for name := range strings.FieldsSeq(`xa xb logs/a logs/old/a build/a build/keep build/forced top other/top deep/a deep/keep
		a {a,b} #h gen/a other/gen/a other/gen/sub/a space sub/a sub/mine sub/xb private personal`) {
		content[name+".py"] = ""
	}
	r := newRepo(t, content)
	r.git("init -q", "add -f build/forced.py", "config core.excludesFile "+r.path(".git/personal"))
	r.write(files{".git/info/exclude": "private.py", ".git/personal": "personal.py"})
	expect(t, "items", idsOf(r.trace().Items), r.git("ls-files --cached --others --exclude-standard *.py"))
}

// Verifies: REQ-FILES
func TestSymlinksAndOtherRepositoriesAreNotFollowed(t *testing.T) {
	t.Parallel()
	r := newRepo(t, basic(files{"../outside/x.md": "## REQ-77", "src/inner/a.py": "# Implements: REQ-1", "src/inner/.git": "gitdir: elsewhere"}))
	for link, target := range map[string]string{"docs/alias.md": "base.md", "again": "docs", "docs/out.md": "../../outside/x.md", "docs/loop.md": "loop.md"} {
		if err := os.Symlink(target, r.path(link)); err != nil {
			t.Skip("this system cannot make symlinks:", err)
		}
	}
	got := r.trace()
	expect(t, "items", idsOf(got.Items), "REQ-1 | REQ-1.2 | REQ-2 | REQ-3 | REQ-10")
	expect(t, "findings", findingsOf(got.Findings), "unreadable-file")
	expectText(t, noticesOf(got.Header), "docs/loop.md: it is a loop", "NOT READ — docs/out.md: it is a symlink", "src/inner: it is another git repository")
	_, err := r.check(project.CheckQuery{Strict: true})
	expectError(t, err, "docs/out.md", "src/inner")
}

// Verifies: REQ-NOTHING-VANISHES
func TestTracedFilesOutsideASparseCheckoutAreReported(t *testing.T) {
	t.Parallel()
	for _, index := range []string{"--no-sparse-index", "--sparse-index"} {
		r := newRepo(t, basic(files{"src/a.py": "# Implements: REQ-1"})).commit()
		r.git("sparse-checkout set " + index + " docs")
		expect(t, index, r.violations(), "unreadable-file")
	}
}

package tree

import (
	"bytes"
	"cmp"
	"errors"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
)

func git(dir string, args ...string) (string, error) {
	cmd := exec.Command("git", append([]string{"-C", dir, "-c", "user.name=Tester", "-c", "user.email=tester@example.invalid"}, args...)...)
	cmd.Env = append(os.Environ(), "GIT_CONFIG_GLOBAL="+os.DevNull, "GIT_CONFIG_NOSYSTEM=1", "XDG_CONFIG_HOME="+os.DevNull)
	out, err := cmd.Output()
	return string(out), err
}

func newRepository(tb testing.TB, commands ...string) string {
	tb.Helper()
	dir, err := filepath.EvalSymlinks(tb.TempDir())
	for _, command := range append([]string{"init -q -b main"}, commands...) {
		if err == nil {
			_, err = git(dir, strings.Fields(command)...)
		}
	}
	if err != nil {
		tb.Fatal(err)
	}
	return dir
}

// FuzzRevision holds that a revision is refused, or names the commit that git says it does.
func FuzzRevision(f *testing.F) {
	const commit = "commit -q --allow-empty -m "
	dir := newRepository(f, commit+"a", "tag -a v1 -m v1", "checkout -qb side", commit+"b", "checkout -q main", commit+"c", "merge -q side -m d")
	repo, err := new(Disk).OpenRepo(dir)
	if err != nil {
		f.Fatal(err)
	}
	for _, seed := range []string{"HEAD^2~1", "@~", "v1^{commit}", "heads/side^0", "refs/tags/v1^{}", "main@{1}", "refs//heads/./main", "HEAD^99999999999999999999"} {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, revision string) {
		got, err := repo.Resolve(revision)
		if err != nil {
			return
		}
		if want, err := git(dir, "rev-parse", "--verify", "--end-of-options", revision+"^{commit}"); strings.TrimSpace(want) != got.String() {
			t.Errorf("got %s, and git %q: %v", got, want, err)
		}
	})
}

// FuzzIgnore holds that the files of a working tree are those that git would commit.
func FuzzIgnore(f *testing.F) {
	dir := newRepository(f)
	for _, name := range []string{"a", "b.md", "ab", "c/a", "c/b.md", "c/d/a", "c/d/e.c", "f/c/a", "[a]", "{a,b}", "a b", "!a", "#a", "-", "A1"} {
		file := filepath.Join(dir, filepath.FromSlash(name))
		if err := os.MkdirAll(filepath.Dir(file), 0o777); err != nil || os.WriteFile(file, nil, 0o666) != nil {
			f.Fatal(name, err)
		}
	}
	for _, seed := range []string{
		"*.md\n!c/*.md", "/c/**/a", "c/\n!c/a", "[!a]", "[a-c]?", "{a,b}", `\[a]`, `a\ b `, `\!a`, "**/d/", "c/**", "[[:alpha:]]", "c/***/a", "c[/]a", "c[!a]a",
		"a\rab", "*\n![[:upper:]]1", "*\n!***/", "[]-a]", "[z-a]", "\xff\xfea\x00", "\uFEFFa\r\n",
	} {
		f.Add(seed)
	}
	// Some versions of git let "**" cross folders after a literal start, against their own manual.
	disputed := regexp.MustCompile(`[^/*\n]\*\*|\*\*\\/`)
	f.Fuzz(func(t *testing.T, patterns string) {
		if disputed.MatchString(patterns) {
			return
		}
		if err := os.WriteFile(filepath.Join(dir, ".gitignore"), []byte(patterns), 0o666); err != nil {
			t.Fatal(err)
		}
		listed, err := git(dir, "ls-files", "-z", "--others", "--exclude-standard")
		working, walkErr := new(Disk).Working(dir, nil)
		if err != nil || walkErr != nil {
			t.Fatal(err, walkErr)
		}
		for name := range strings.FieldsFuncSeq(listed, func(r rune) bool { return r == 0 }) {
			if _, found := working.Find(name); !found {
				t.Errorf("%s is ignored, though not by git", name)
			}
		}
		if got, want := len(working.Files), strings.Count(listed, "\x00"); got != want {
			t.Errorf("%d files are listed, and %d by git", got, want)
		}
	})
}

// FuzzAttributes holds that a file has the attributes that git says it has.
func FuzzAttributes(f *testing.F) {
	dir := newRepository(f)
	for _, seed := range []string{
		"* text\n*.md -text ident", "c/* eol=crlf\nb.md !eol", "[attr]m ident -text\n*.md m\nc/** -m", "* binary text",
		"\"a b\" ident", "!a text\n\\!a ident", "c/ text", "# text", "\uFEFF*.MD\ttext=auto\r\n",
		"a text -", "[A-C].md ident",
		"[attr]m n\n[attr]n m text\n/a m",
	} {
		f.Add(seed, false)
		f.Add(seed, true)
	}
	// Beside what FuzzIgnore leaves out, Go and C differ in their rarer escapes,
	// and versions of git in the names they reserve.
	disputed := regexp.MustCompile(
		`[^/*\n]\*\*|\*\*\\/|".*[\\\x00\x80-\x{10FFFF}]|builtin_|=(un)?(set|specified)|"\[attr\]`)
	files := []string{"a", "b.md", "B.md", "c/a", "c/d/b.md", "a b", "!a", "#"}
	f.Fuzz(func(t *testing.T, text string, ignoresCase bool) {
		if disputed.MatchString(text) {
			return
		}
		writeErr := os.WriteFile(filepath.Join(dir, ".gitattributes"), []byte(text), 0o666)
		_, configErr := git(dir, "config", "core.ignoreCase", strconv.FormatBool(ignoresCase))
		want, gitErr := git(dir, append([]string{"check-attr", "-z", "text", "ident", "eol", "--"}, files...)...)
		repo, openErr := new(Disk).OpenRepo(dir)
		err := errors.Join(writeErr, configErr, gitErr, openErr)
		if err != nil {
			t.Fatal(err)
		}
		var got strings.Builder
		for _, file := range files {
			attributes := repo.attributes().beside(file).all.of(file)
			for _, name := range []string{"text", "ident", "eol"} {
				got.WriteString(file + "\x00" + name + "\x00" + stateOf(attributes[name]) + "\x00")
			}
		}
		// An empty value means what none does.
		if got.String() != strings.ReplaceAll(want, "\x00\x00", "\x00unspecified\x00") {
			t.Errorf("got %q, and git %q", got.String(), want)
		}
	})
}

func stateOf(a attribute) string {
	switch {
	case a.isSet:
		return "set"
	case a.isUnset:
		return "unset"
	}
	return cmp.Or(a.value, "unspecified")
}

// FuzzListing holds that a comparison of any two listings comes to an end, and finds nothing between equal ones.
func FuzzListing(f *testing.F) {
	hash := strings.Repeat("h", len(Hash{}))
	f.Add([]byte("100644 a\x00"+hash+"40000 b\x00"+hash), []byte("100664 a\x00"+hash+"120000 b\x00"+hash))
	f.Fuzz(func(t *testing.T, old, now []byte) {
		pair := listingPair{old, now}
		for range len(old) + len(now) + 1 {
			was, is, err := pair.next()
			if err != nil || was.name+is.name == "" {
				return
			}
			if bytes.Equal(old, now) {
				t.Fatalf("%q differs from itself", was.name)
			}
		}
		t.Error("it does not end")
	})
}

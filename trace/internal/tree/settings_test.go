package tree

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

// machine is a home folder with a repository at work/pump. In the texts that it is given, $W stands for it.
type machine struct {
	t    *testing.T
	home string
}

func newMachine(t *testing.T) machine {
	t.Helper()
	m := machine{t, filepath.FromSlash(realPath(t.TempDir()))}
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "GIT_") || name == "EMAIL" {
			t.Setenv(name, "")
			m.must(os.Unsetenv(name))
		}
	}
	m.setenv("HOME=$W", "XDG_CONFIG_HOME=$W/xdg", "GIT_CONFIG_SYSTEM=$W/system")
	m.write("system", "[user]\nname = system\nemail = system@example.invalid\n")
	m.write("qa", "[user]\nname = qa\n")
	m.git("", "init -q -b team/main work/pump")
	return m
}

func (m machine) must(err error) {
	m.t.Helper()
	if err != nil {
		m.t.Fatal(err)
	}
}

func (m machine) expand(text string) string {
	return strings.ReplaceAll(text, "$W", filepath.ToSlash(m.home))
}

func (m machine) setenv(variables ...string) {
	for _, variable := range variables {
		name, value, _ := strings.Cut(m.expand(variable), "=")
		m.t.Setenv(name, value)
	}
}

func (m machine) write(name, text string) {
	m.t.Helper()
	m.must(os.MkdirAll(filepath.Dir(filepath.Join(m.home, name)), 0o777))
	m.must(os.WriteFile(filepath.Join(m.home, name), []byte(m.expand(text)), 0o666))
}

func (m machine) git(folder, command string) string {
	m.t.Helper()
	cmd := exec.Command("git", strings.Fields(command)...)
	cmd.Dir = filepath.Join(m.home, folder)
	out, err := cmd.CombinedOutput()
	if err != nil {
		m.t.Fatalf("git %s: %v\n%s", command, err, out)
	}
	return string(out)
}

func (m machine) open(folder string) *Repo {
	m.t.Helper()
	disk := &Disk{}
	m.t.Cleanup(func() { m.must(disk.Close()) })
	root := RealPath(filepath.Join(m.home, folder))
	m.must(disk.StartIn(root))
	repo, err := disk.OpenRepo(root)
	m.must(err)
	return repo
}

// expectUser holds the name against what is wanted, and both name and address against git.
func (m machine) expectUser(folder, want string) {
	m.t.Helper()
	name, email := m.open(folder).User()
	ident := m.git(folder, "var GIT_AUTHOR_IDENT")
	if name != want || !strings.HasPrefix(ident, name+" <"+email+"> ") {
		m.t.Errorf("got %s <%s>, want %s, and git says %s", name, email, want, ident)
	}
}

func includeIf(condition string) string { return "[includeIf \"" + condition + "\"]\npath = qa\n" }

// Verifies: REQ-SUSPECTS
func TestTheUserIsTheOneThatGitNames(t *testing.T) {
	const dev = "[user]\nname = dev\n"
	const remote = "remote add origin https://example.invalid/med/pump.git"
	for what, c := range map[string]struct{ global, git, env, want string }{
		"the system's":         {want: "system"},
		"the global":           {global: dev, want: "dev"},
		"the local":            {global: dev, git: "config user.name local", want: "local"},
		"the author's":         {global: "[author]\nname=a\nemail=a@b\n", git: "config user.name local", want: "a"},
		"the environment's":    {global: "[author]\nname=a\n", env: "GIT_AUTHOR_NAME=env", want: "env"},
		"another global":       {global: dev, env: "GIT_CONFIG_GLOBAL=$W/qa", want: "qa"},
		"no global":            {global: dev, env: "GIT_CONFIG_GLOBAL=", want: "system"},
		"EMAIL":                {global: dev, env: "GIT_CONFIG_NOSYSTEM=yes EMAIL=e@b", want: "dev"},
		"EMAIL comes last":     {env: "GIT_CONFIG_NOSYSTEM=0 EMAIL=e@b", want: "system"},
		"an include":           {global: dev + "[include]\npath = ~/qa\n", want: "qa"},
		"after an include":     {global: dev + "[include]\npath = qa\n" + dev, want: "dev"},
		"a folder":             {global: includeIf("gitdir:$W/work/"), want: "qa"},
		"a folder at home":     {global: includeIf("gitdir:~/work/"), want: "qa"},
		"a folder beside":      {global: includeIf("gitdir:./w*k/"), want: "qa"},
		"a folder anywhere":    {global: includeIf("gitdir:pump/.git"), want: "qa"},
		"no final slash":       {global: includeIf("gitdir:$W/work"), want: "system"},
		"one star":             {global: includeIf("gitdir:$W/*/.git"), want: "system"},
		"another case":         {global: includeIf("gitdir:WORK/"), want: "system"},
		"any case":             {global: includeIf("gitdir/i:WORK/"), want: "qa"},
		"a branch":             {global: includeIf("onbranch:team/"), want: "qa"},
		"another branch":       {global: includeIf("onbranch:main"), want: "system"},
		"a remote":             {global: includeIf("hasconfig:remote.*.url:https://*/med/**"), git: remote, want: "qa"},
		"another remote":       {global: includeIf("hasconfig:remote.*.url:https://*"), git: remote, want: "system"},
		"an unknown condition": {global: includeIf("weekday:**"), want: "system"},
		"old syntax":           {global: "[color.ui]\na\n[USER] Name = \"d  v\" ; who\n", want: "d  v"},
		"signs":                {global: "[user]\nname = \" 'd<e>v', \"\nemail = <d@b>\n", want: "dev"},
		"counted variables": {
			git: "config user.name local", want: "counted",
			env: "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=User.Name GIT_CONFIG_VALUE_0=counted",
		},
	} {
		t.Run(what, func(t *testing.T) {
			m := newMachine(t)
			m.write(".gitconfig", c.global)
			m.setenv(strings.Fields(c.env)...)
			if c.git != "" {
				m.git("work/pump", c.git)
			}
			m.expectUser("work/pump", c.want)
		})
	}
}

func TestTheUserOfALinkedWorktree(t *testing.T) {
	m := newMachine(t)
	m.write("xdg/git/config", "[user]\nname = xdg\n")
	m.git("work/pump", "commit -q --allow-empty -m one")
	m.git("work/pump", "worktree add -q ../../linked")
	m.write("work/pump/.git/worktrees/linked/config.worktree", "[user]\nname = linked\n")
	m.expectUser("linked", "xdg")
	m.write(".gitconfig", includeIf("gitdir:work/"))
	m.expectUser("linked", "qa")
	m.git("work/pump", "config extensions.worktreeConfig true")
	m.expectUser("linked", "linked")
	m.expectUser("work/pump", "qa")
}

func TestAConditionMayNameASymlink(t *testing.T) {
	m := newMachine(t)
	if err := os.Symlink("work", filepath.Join(m.home, "alias")); err != nil {
		t.Skip(err)
	}
	m.write(".gitconfig", includeIf("gitdir:~/alias/"))
	m.setenv("PWD=$W/alias/pump")
	m.expectUser("alias/pump", "qa")
}

func TestAFileThatIncludesItselfIsReadToAnEnd(t *testing.T) {
	m := newMachine(t)
	m.write(".gitconfig", strings.Repeat("[include]\npath = .gitconfig\n", 20)+"[user]\nname = dev\n")
	if name, _ := m.open("work/pump").User(); name != "dev" {
		t.Errorf("the name is %q", name)
	}
}

func TestWhichClonesFetchNoTags(t *testing.T) {
	const untagged = "[remote \"a\"]\nurl = x\ntagOpt = --no-tags\nfetch = +refs/heads/*:refs/remotes/a/*\n"
	for config, want := range map[string]bool{
		"":                                     false,
		untagged:                               true,
		untagged + "fetch = ^refs/tags/*\n":    true,
		untagged + "tagOpt = --tags\n":         false,
		untagged + "[remote \"b\"]\nurl = y\n": false,
		untagged + "fetch = +refs/*:refs/*\n":  false,
		untagged + "fetch = refs/tags/v*:refs/tags/v*\n": false,
	} {
		m := newMachine(t)
		m.write("work/pump/.git/config", config)
		if got := m.open("work/pump").FetchesNoTags(); got != want {
			t.Errorf("%q: got %v", config, got)
		}
	}
}

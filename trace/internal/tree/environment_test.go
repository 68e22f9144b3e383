package tree

import (
	"os"
	"strings"
	"testing"
)

func (m machine) expectStaged(repo *Repo, want string) {
	m.t.Helper()
	deltas, err := repo.DiffStaged(m.head(repo))
	m.must(err)
	m.expectPaths("staged", pathsOf(deltas), want)
}

// twoRepositories gives pump an edit to sub/a that is not staged, and a sibling with nothing to commit.
func twoRepositories(t *testing.T) machine {
	t.Helper()
	m := newMachine(t)
	m.write(pump+"/sub/a", "one\n")
	m.write(pump+"/sub/b", "one\n")
	m.commit(pump)
	m.git("", "init -q sibling")
	m.write("sibling/c", "one\n")
	m.commit("sibling")
	m.write(pump+"/sub/a", "two\n")
	return m
}

func (m machine) expectSiblingAsItIs(disk *Disk) {
	m.t.Helper()
	sibling, err := disk.OpenRepo(m.path("sibling"))
	m.must(err)
	m.expectStaged(sibling, "")
	files, err := sibling.Staged()
	m.must(err)
	m.expectPaths("the sibling's files", files.paths(), "c")
	if name, _ := sibling.User(); name != "system" {
		m.t.Errorf("the sibling's user is %q", name)
	}
}

// Verifies: REQ-CHANGE
func TestGitsVariablesHoldForTheirOwnRepository(t *testing.T) {
	for what, c := range map[string]struct {
		// moves holds pairs of paths, and start is the folder that is opened.
		moves, env, start string
	}{
		"an index":            {env: "GIT_INDEX_FILE=$W/index", moves: pump + "/.git/index index"},
		"an index at the top": {env: "GIT_INDEX_FILE=../index", moves: pump + "/.git/index work/index", start: "/sub"},
		"an index beside":     {env: "GIT_INDEX_FILE=.git/next", moves: pump + "/.git/index " + pump + "/.git/next"},
		"a git folder":        {env: "GIT_DIR=$W/store", moves: pump + "/.git store"},
		"relative folders": {
			env: "GIT_DIR=../../../store GIT_WORK_TREE=..", moves: pump + "/.git store", start: "/sub",
		},
		"objects": {env: "GIT_OBJECT_DIRECTORY=../objects", moves: pump + "/.git/objects work/objects"},
		"alternates": {
			env:   `GIT_OBJECT_DIRECTORY=$W/work GIT_ALTERNATE_OBJECT_DIRECTORIES=$W/own:"$W/a:b"`,
			moves: pump + "/.git/objects a:b",
		},
		"a common folder": {
			env: "GIT_DIR=$W/own GIT_COMMON_DIR=$W/" + pump + "/.git", moves: pump + "/.git/index own/index",
		},
		"settings": {env: "GIT_CONFIG_COUNT=1 GIT_CONFIG_KEY_0=user.name GIT_CONFIG_VALUE_0=own"},
	} {
		t.Run(what, func(t *testing.T) {
			m := twoRepositories(t)
			m.git(pump, "add sub/a")
			m.write("own/HEAD", m.git(pump, "rev-parse HEAD"))
			for moves := strings.Fields(c.moves); len(moves) > 0; moves = moves[2:] {
				m.must(os.Rename(m.path(moves[0]), m.path(moves[1])))
			}
			m.setenv(strings.Fields(c.env)...)
			repo := m.open(pump + c.start)
			m.expectStaged(repo, strings.TrimSpace(m.git(pump+c.start, "diff --cached --name-only --relative")))
			m.expectStaged(repo, "sub/a"[len(c.start):])
			m.expectSiblingAsItIs(repo.disk)
		})
	}
}

// enterHook runs a commit whose hook refuses it, and leaves the test with the hook's variables and index.
func (m machine) enterHook(folder, command string) {
	m.t.Helper()
	m.write("hooks/pre-commit", `#!/bin/sh
env | grep -E '^GIT_(DIR|WORK_TREE|INDEX_FILE|PREFIX|CONFIG_PARAMETERS)=' > $W/env
cp "$GIT_INDEX_FILE" $W/staged
exit 1`)
	m.must(os.Chmod(m.path("hooks/pre-commit"), 0o777))
	_, refusal := git(m.path(folder), strings.Fields(m.expand("-c core.hooksPath=$W/hooks "+command))...)
	variables, err := os.ReadFile(m.path("env"))
	if refusal == nil || err != nil {
		m.t.Fatal("the hook has not run:", err)
	}
	m.setenv(strings.Split(strings.TrimSpace(string(variables)), "\n")...)
	m.must(os.Rename(m.path("staged"), Join(m.path(folder), os.Getenv("GIT_INDEX_FILE"))))
}

// Verifies: REQ-CHANGE
func TestAHookSeesWhatIsBeingCommitted(t *testing.T) {
	for _, checkout := range []string{pump, "linked"} {
		for command, want := range map[string]string{"commit": "b", "commit -a": "a b", "commit sub/a": "a"} {
			t.Run(checkout+" "+command, func(t *testing.T) {
				m := twoRepositories(t)
				m.git(pump, "worktree add -q ../../linked")
				m.write(checkout+"/sub/a", "two\n")
				m.write(checkout+"/sub/b", "two\n")
				m.git(checkout, "add sub/b")
				m.enterHook(checkout, command)
				// The hook may change folder, name another with -C, or do both.
				for _, current := range []string{checkout, checkout + "/sub", "sibling", "hooks"} {
					t.Chdir(m.path(current))
					m.expectStaged(m.open(checkout+"/sub"), want)
					m.expectStaged(m.open("sibling"), "")
				}
				t.Chdir(m.path(checkout))
				m.expectSiblingAsItIs(m.open(checkout).disk)
				m.expectSiblingAsItIs(m.open("sibling").disk)
			})
		}
	}
}

func TestSettingsOfTheCommandLineReachAHook(t *testing.T) {
	for parameters, want := range map[string]string{
		`'a.b'= 'user.name'='it'\''s = me'\!''`: "it's = me!",
		`'a.b' 'user.name=old = form'`:          "old = form",
	} {
		m := newMachine(t)
		m.setenv("GIT_CONFIG_PARAMETERS=" + parameters)
		m.expectUser(pump, want)
	}
}

func TestWhereTheEnvironmentLeavesNoRepository(t *testing.T) {
	m := twoRepositories(t)
	m.setenv("GIT_CEILING_DIRECTORIES=$W/" + pump)
	if m.open(pump+"/sub") != nil || m.open(pump) == nil {
		t.Error("a repository must be found at a ceiling, and not from below it")
	}
	m.setenv("GIT_DIR=$W/nowhere")
	err := new(Disk).StartIn(m.path(pump))
	if err == nil || !strings.Contains(err.Error(), "GIT_DIR") {
		t.Errorf("got %v", err)
	}
}

package project_test

import (
	"fmt"
	"maps"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

const (
	dev = "Dev <dev@example.invalid>"
	qa  = "QA <qa@example.invalid>"

	releaseConfig = `version: 1
name: pump
types:
  control: {id: 'RC-\d+'}
  requirement: {id: 'REQ-\d+'}
  design: {id: 'DSN-\d+'}
code: {components: ["src/**"], tests: ["tests/**"]}
links:
  Realises: {from: [requirement], to: [control]}
  Satisfies: {from: [design], to: [requirement]}
  Implements: {from: [component], to: [design]}
  Verifies: {from: [test], to: [requirement]}
baselines:
  release: {tags: "v*", covers: [control, requirement]}
change_requests:
  dir: changes
`
	rate = "## REQ-1 Rate\nIt shall refuse 999 mL/h.\n- Realises: RC-1\n"
)

// team is a repository under change control, whose commits are a day apart.
type team struct {
	repo
	day *int
}

// released returns a team that has tagged v1.
func released(t *testing.T, more files) team {
	t.Helper()
	all := files{
		".tracemark.yaml": releaseConfig, "changes/README.md": "Requests.\n",
		"docs/risk.md": "## RC-1 Limit\nThe rate shall be limited.\n",
		"docs/req.md":  rate + "\n## REQ-2 Alarm\nIt shall ring.\n",
		"docs/dsn.md":  "## DSN-1 Guard\n- Satisfies: REQ-1\n",
	}
	maps.Copy(all, more)
	tm := team{newRepo(t, all), new(int)}
	tm.git("init -q -b main")
	return tm.tag("v1")
}

// beside returns another repository that keeps the same time.
func (tm team) beside(name string, content files) team {
	other := team{tm.at("../" + name), tm.day}
	other.write(content)
	other.git("init -q -b main")
	return other
}

func (tm team) now() time.Time { return time.Date(2026, 1, 1+*tm.day, 12, 0, 0, 0, time.UTC) }

// as runs git on the next day, with an author.
func (tm team) as(person string, args ...string) team {
	tm.t.Helper()
	*tm.day++
	name, address, _ := strings.Cut(strings.TrimSuffix(person, ">"), " <")
	date := tm.now().Format(time.RFC3339)
	cmd := exec.Command("git", args...)
	cmd.Dir = tm.dir
	cmd.Env = append(cmd.Environ(), "GIT_AUTHOR_NAME="+name, "GIT_AUTHOR_EMAIL="+address, "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	if output, err := cmd.CombinedOutput(); err != nil {
		tm.t.Fatalf("git %s: %v\n%s", args, err, output)
	}
	return tm
}

func (tm team) save(person string) team {
	tm.t.Helper()
	tm.git("add -A")
	return tm.as(person, "commit", "-q", "--allow-empty", "-m", "step")
}

func (tm team) tag(name string) team {
	tm.t.Helper()
	tm.save(dev).git("tag " + name)
	return tm
}

// typed writes a request by hand, and commits it.
func (tm team) typed(person, id, state, impacts string) team {
	tm.t.Helper()
	tm.write(files{"changes/" + id + ".md": fmt.Sprintf("# %s\n\n- State: %s\n- Impacts: %s\n", id, state, impacts)})
	return tm.save(person)
}

// reword edits REQ-1, and cites a request.
func (tm team) reword(old, replacement, id string) team {
	tm.t.Helper()
	tm.replace("docs/req.md", old, replacement)
	tm.replace("docs/req.md", "- Realises", "- Change: "+id+"\n- Realises")
	return tm
}

// sign accepts or closes a request as git's user, who is the tester.
func (tm team) sign(decide func(*project.Project, project.SignQuery) (*project.Signing, error), id string) error {
	tm.t.Helper()
	*tm.day++
	signing, err := decide(tm.open(project.Options{}), project.SignQuery{ID: id, When: tm.now()})
	if err != nil {
		return err
	}
	old, err := os.ReadFile(tm.path(signing.Request.Path))
	tm.must(err)
	content, err := signing.Apply(old)
	tm.must(err)
	return os.WriteFile(tm.path(signing.Request.Path), content, 0o666)
}

func (tm team) accept(id string) error { return tm.sign((*project.Project).Accept, id) }
func (tm team) close(id string) error  { return tm.sign((*project.Project).Conclude, id) }

// complete takes an edit of REQ-1 from its request to the closing.
func (tm team) complete(old, replacement, id string) team {
	tm.t.Helper()
	tm.typed(qa, id, "accepted", "REQ-1").reword(old, replacement, id).save(dev)
	tm.must(tm.review("DSN-1"))
	tm.must(tm.close(id))
	return tm.save(qa)
}

// expectOpen compares every finding, each with its cause.
func (tm team) expectOpen(what, want string) {
	tm.t.Helper()
	checked, err := tm.check(project.CheckQuery{})
	tm.must(err)
	expect(tm.t, what, describe(checked.Findings, func(f trace.Finding) string {
		return strings.Join(strings.Fields(fmt.Sprint(f.Code, " ", f.ID, " ", f.Cause)), " ")
	}), want)
}

// said returns the messages of every notice and finding.
func (tm team) said() string {
	tm.t.Helper()
	checked, err := tm.check(project.CheckQuery{})
	tm.must(err)
	messages := describe(checked.Findings, func(f trace.Finding) string { return f.Message })
	return noticesOf(checked.Header) + "\n" + strings.Join(messages, "\n")
}

func (tm team) strictError() error {
	_, err := tm.check(project.CheckQuery{Strict: true})
	return err
}

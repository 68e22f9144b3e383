package project_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/project"
)

// This is the test of random histories that docs/validation.md describes.

const (
	historiesPerDepth = 4
	actionsPerHistory = 50
)

const historyConfig = `version: 1
name: shop
types:
  requirement: {id: 'REQ-\d+', files: ["docs/*.md"], defaults: {Maturity: agreed}}
  design: {id: 'DSN-\d+', files: ["docs/*.md"]}
code: {components: ["src/**"]}
links:
  Satisfies: {from: [design], to: [requirement]}
  Implements: {from: [component], to: [requirement, design]}
baselines:
  release: {tags: "v*", covers: [requirement, design]}
change_requests: {dir: %s, required: [Risk]}
`

// historyRule is one that every item meets.
const historyRule = "rules: [{name: settled, type: requirement, forbids: {Maturity: [draft]}}]\n"

// Each history is named for its seed, so "-seed N" plays it first. Even seeds keep requests in a ledger.
//
// Verifies: REQ-FROZEN, REQ-SUSPECTS, REQ-VALIDATION
func TestTheGateAgreesWithAModelOfWhatIsApproved(t *testing.T) {
	t.Parallel()
	counts := map[string]int{}
	for i := range max(*mutationDepth, 1) * historiesPerDepth {
		seed := *mutationSeed + uint64(i)
		t.Run(fmt.Sprint(seed), func(t *testing.T) { newHistory(t, seed, counts).play() })
	}
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		t.Logf("%7d %s", counts[name], name)
	}
	// A few other seeds may miss a rare case by chance.
	if *mutationSeed != 1 || *mutationDepth < 3 || t.Failed() {
		return
	}
	wanted := []string{
		"open: unapproved", "open: deleted", "open: weakened", "open: suspect", "open: unclosed", "open: lost",
		"refused: accept", "refused: close", "refused: review", "done: accept", "done: close", "done: review",
		"gate: fails", "gate: passes unless strict", "gate: passes", "gate: passes after a change",
		"merge of release lines",
	}
	for _, name := range append(wanted, describe(historyActions(), func(a action) string { return a.name })...) {
		if counts[name] == 0 {
			t.Errorf("no history had this: %s", name)
		}
	}
}

// history is a repository, and the model of the branch that is checked out.
type history struct {
	repo
	*model
	// ledger is the repository that holds the requests. It may be the product's own.
	ledger repo
	// other is the branch that is not checked out, if there is one, and base is what the two last had in common.
	other, base         *model
	branch, otherBranch string
	releases            map[string]*model
	random              *rand.Rand
	clock               time.Time
	// serial is the last number given to a wording, a remark or a branch.
	serial, lastRequest int
	log                 []string
	counts              map[string]int
}

func newHistory(t *testing.T, seed uint64, counts map[string]int) *history {
	t.Helper()
	top := newRepo(t, files{
		"shop/.tracemark/.gitattributes": "reviews.jsonl merge=union\n",
		"shop/docs/fixed.md":             "## REQ-9 Keeps the rule in use\n",
	})
	h := &history{
		repo: top.at("shop"), ledger: top.at("shop"), branch: "main", releases: map[string]*model{}, serial: 1,
		random: rand.New(rand.NewPCG(seed, 0)), clock: time.Date(2020, 1, 1, 0, 0, 0, 0, time.UTC), counts: counts,
	}
	if seed%2 == 0 {
		h.ledger = top.at("ledger")
	}
	h.ledger.write(files{"requests/README.md": "Change requests.\n"})
	h.run(h.repo, "init -q -b main")
	h.run(h.ledger, "init -q -b main")
	h.model = &model{items: map[string]version{}, requests: map[string]*modelRequest{}, reviews: map[modelReview]bool{}}
	for _, id := range []string{"REQ-1", "REQ-2", "DSN-1", "DSN-2", "src/a.py", "src/b.py", rulesFile} {
		h.set(id, version{wording: 1})
	}
	h.save(h.ledger, "start")
	counts["histories"]++
	return h
}

func (h *history) hasLedger() bool { return h.ledger.dir != h.dir }

func (h *history) play() {
	h.release()
	var weighted []action
	for _, a := range historyActions() {
		weighted = append(weighted, slices.Repeat([]action{a}, a.weight)...)
	}
	// A careful team mostly settles what is open before it goes on, and so gets to a release that passes.
	isCareful := h.oneIn(2)
	for done := 0; done < actionsPerHistory; {
		a := pick(h, weighted)
		settles := slices.Contains([]string{"repair", "review", "close"}, a.name)
		if isCareful && !settles && len(h.uses()) > 0 && len(h.model.open()) > 0 && !h.oneIn(5) {
			continue
		}
		if a.do(h) {
			h.counts[a.name]++
			done++
		}
	}
}

func (h *history) note(format string, args ...any) {
	h.log = append(h.log, fmt.Sprintf(format, args...))
}

func (h *history) fail(format string, args ...any) {
	h.t.Helper()
	h.t.Fatalf("%s\nafter these %d steps (ledger: %v):\n  %s",
		fmt.Sprintf(format, args...), len(h.log), h.hasLedger(), strings.Join(h.log, "\n  "))
}

// tick returns a time that is later than all before it.
func (h *history) tick() time.Time {
	h.clock = h.clock.Add(time.Hour)
	return h.clock
}

// run runs git at the next time. No argument holds a space.
func (h *history) run(in repo, command string) string {
	h.t.Helper()
	date := h.tick().Format(time.RFC3339)
	cmd := exec.Command("git", strings.Fields("-c maintenance.auto=false "+command)...)
	cmd.Dir = in.dir
	cmd.Env = append(os.Environ(), "GIT_AUTHOR_DATE="+date, "GIT_COMMITTER_DATE="+date)
	output, err := cmd.CombinedOutput()
	// The caller of a merge resolves its conflicts.
	isConflict := strings.HasPrefix(command, "merge ") && strings.Contains(string(output), "CONFLICT")
	if err != nil && !isConflict {
		h.fail("git %s: %v\n%s", command, err, output)
	}
	return string(output)
}

func (h *history) save(in repo, message string) {
	h.run(in, "add -A")
	h.run(in, "commit -q --allow-empty -m "+message)
	h.counts["commits"]++
}

// step commits what an action has written, and compares the gate with the model.
func (h *history) step(in repo, format string, args ...any) bool {
	h.note(format, args...)
	h.save(in, fmt.Sprint("step-", len(h.log)))
	h.compare()
	return true
}

// set gives an item a version, in the model and on disk.
func (h *history) set(id string, v version) {
	h.items[id] = v
	switch {
	case id == rulesFile:
		dir := "requests"
		if h.hasLedger() {
			dir = "../ledger/requests"
		}
		h.write(files{id: fmt.Sprintf(historyConfig, dir) + strings.Repeat(historyRule, v.wording)})
	case !slices.Contains(frozenIDs, id):
		h.write(files{id: fmt.Sprintf("# Implements: %s\nlimit = %d\n", upstreamOf[id], v.wording)})
	case v.wording == 0:
		h.must(os.RemoveAll(h.path("docs/" + id + ".md")))
	default:
		text := fmt.Sprintf("## %s Limit\n\nIt shall take %d orders.\n\n", id, v.wording)
		if upstreamOf[id] != "" {
			text += "- Satisfies: " + upstreamOf[id] + "\n"
		}
		if len(v.cites) > 0 {
			text += "- Change: " + strings.Join(v.cites, ", ") + "\n"
		}
		h.write(files{"docs/" + id + ".md": text})
	}
}

// setRequest stores a request, in the model and on disk. A ledger is the same for every branch.
func (h *history) setRequest(name string, r modelRequest) {
	h.requests[name] = &r
	path := "requests/" + name + ".md"
	if r.isDeleted {
		h.must(os.RemoveAll(h.ledger.path(path)))
	} else {
		h.ledger.write(files{path: r.file})
	}
}

// opened returns the project as it is on disk. The caller closes it, so that a long run keeps few files open.
func (h *history) opened() *project.Project {
	p, err := project.Open(h.dir, project.Options{})
	if err != nil {
		h.fail("cannot open: %v", err)
	}
	return p
}

// inModelTerms words a finding as [model.open] does.
func inModelTerms(f trace.Finding) string {
	switch string(f.Code) {
	case "change-missing", "change-reused", "request-unknown", "request-not-accepted", "request-omits-item":
		return "unapproved " + f.ID
	case "frozen-deleted":
		return "deleted " + f.ID
	case "baseline-weakened":
		return "weakened rules"
	case "suspect":
		return "suspect " + f.ID + " after " + f.Cause
	case "request-open", "request-amended":
		return "unclosed " + f.ID
	case "request-deleted":
		return "lost " + f.ID
	case "unknown-id":
		// A link to a deleted item, which is a violation already.
		return ""
	}
	return string(f.Code) + " " + f.ID
}

func (h *history) compare() {
	p := h.opened()
	defer p.Close()
	want := h.model.open()
	isViolated := false
	for _, entry := range want {
		kind, _, _ := strings.Cut(entry, " ")
		h.counts["open: "+kind]++
		isViolated = isViolated || kind != "suspect" && kind != "unclosed"
	}
	for _, strict := range []bool{false, true} {
		checked, err := p.Check(project.CheckQuery{Strict: strict})
		if err != nil {
			h.fail("check (strict: %v) cannot judge: %v", strict, err)
		}
		got := slices.Compact(slices.Sorted(slices.Values(describe(checked.Findings, inModelTerms))))
		if !slices.Equal(got, want) {
			messages := describe(checked.Findings, func(f trace.Finding) string { return f.Message })
			h.fail("only check has %q, only the model has %q; check says:\n  %s",
				without(got, want), without(want, got), strings.Join(messages, "\n  "))
		}
		if passes := len(want) == 0 || !strict && !isViolated; checked.Passed != passes {
			h.fail("check (strict: %v) passed is %v with %q open", strict, checked.Passed, want)
		}
	}
	switch {
	case isViolated:
		h.counts["gate: fails"]++
	case len(want) > 0:
		h.counts["gate: passes unless strict"]++
	case len(h.uses()) > 0:
		h.counts["gate: passes after a change"]++
	default:
		h.counts["gate: passes"]++
	}
}

// agree fails unless a command was refused just when the model says. It reports whether the command was done.
func (h *history) agree(command, what string, isAllowed bool, err error) bool {
	if isAllowed != (err == nil) {
		h.fail("%s %s: the model allows it: %v; tracemark's error: %v", command, what, isAllowed, err)
	}
	if err != nil {
		h.counts["refused: "+command]++
		return false
	}
	h.counts["done: "+command]++
	return true
}

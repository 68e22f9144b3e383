// Package baseline is change control. It goes through a repository's baseline tags from the first to the files in
// hand, and carries along whatever no request or review has settled: edits, suspects and weakened settings.
package baseline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
)

// Reader gives the files that a judgement needs.
type Reader interface {
	request.Files
	// Revision scans a commit.
	Revision(commit tree.Hash, c *config.Config) (snapshot.Whole, error)
	// Reread scans the documents of a commit under another configuration. The zero commit is the subject.
	Reread(commit tree.Hash, c *config.Config) (snapshot.Whole, error)
	// HomeOf finds the git repository that holds a folder of requests.
	HomeOf(dir string) request.Home
	// Sources starts reading what the externals and siblings declared in the past.
	Sources() Sources
}

// Subject is what is judged: the working tree, or a revision.
type Subject struct {
	snapshot.Whole
	Reader
	Config *config.Config
	// Repo is nil outside git.
	Repo *tree.Repo
	// Commit is the revision, or zero for the working tree.
	Commit tree.Hash
	// Tag, if set, is the baseline that changes are shown against, instead of the latest.
	Tag string
	// FilesOnly leaves out all history, and every tag but Tag.
	FilesOnly bool
}

// Judgement is the state of change control.
type Judgement struct {
	// Err says why the baselines could not be judged. The rest then holds only what does not depend on them.
	Err      error
	Freezes  []*Freeze
	Requests *Requests
	// Reviews holds those of suspects, and Waivers those of gaps.
	Reviews, Waivers []report.Review
	// Suspects holds those that are reviewed too, unless a tag has settled them.
	Suspects []Suspect
	// Doubts names what could not be judged, although the outcome depends on it.
	Doubts   []string
	Findings []trace.Finding
	Notices  []trace.Notice

	// edited holds the last edit of each frozen document item, by stable ID.
	edited map[string]report.FrozenEdit
	today  *snapshot.Snapshot
	// judge lets a command go on to ask what a signature needs.
	judge *judge
}

// Freeze is a governing tag.
type Freeze struct {
	report.Baseline
	// Read gives the whole snapshot under the tag.
	Read func() (*snapshot.Snapshot, error)
}

// Covers reports whether some governing tag freezes a type.
func (j *Judgement) Covers(typeName string) bool {
	return slices.ContainsFunc(j.Freezes, func(f *Freeze) bool { return slices.Contains(f.Covers, typeName) })
}

// Changed returns the frozen document items that are still there, and have changed since control began.
func (j *Judgement) Changed() []report.FrozenEdit {
	var edits []report.FrozenEdit
	for id, edit := range j.edited {
		if item := j.today.Local(id); item != nil {
			edit.ID = item.ID
			edit.Digest = wording.Digest(item)
			edit.EarlierDigests = wording.Released(item)
			edits = append(edits, edit)
		}
	}
	slices.SortFunc(edits, func(a, b report.FrozenEdit) int { return trace.CompareIDs(a.ID, b.ID) })
	return edits
}

// judge holds what the steps of a judgement share.
type judge struct {
	Subject
	*Judgement
	// history is nil where there is none to judge by.
	history  *history
	lineages []*lineage
	ledgers  map[string]*request.Ledger
	// uses holds what was done under requests, by the request's key. usesOf holds the same by item.
	uses, usesOf map[string][]*use
	// refusals holds the edits of the subject that a request lists in vain, and that cite none, by the request's key.
	refusals      map[string][]request.Final
	reviews       *reviewIndex
	parsedReviews reviewLines
	authors       *authors
	sources       Sources
	// cited and foreign are filled on first use.
	foreign map[Source][]*trace.Item
	cited   map[string]citation
	// unverified holds the changed items whose requests could not be read.
	unverified []string
	// selfReviewed holds the suspects whose reviewer wrote their cause.
	selfReviewed []string
	digests      map[*snapshot.Snapshot]digests
	itemDigests  snapshot.Digests
	// reported holds the weakenings and the suspects that some baseline has reported.
	reported map[pair]bool
}

// Judge holds the subject against its baselines.
//
// Implements: DSN-BASELINE
func Judge(s Subject) *Judgement {
	j := newJudge(s)
	if err := j.judgeBaselines(); err != nil {
		j = newJudge(s)
		j.Err = err
		cause, _, _ := strings.Cut(err.Error(), "\n")
		j.note(codes.BaselineUnverified, "baselines: NOT VERIFIED — %s", cause)
		j.readRequests()
	}
	j.checkRequests()
	if j.history != nil && !j.FilesOnly {
		j.checkRecordedTags()
	}
	j.markLapsed()
	j.takeWaivers()
	return j.Judgement
}

func newJudge(s Subject) *judge {
	j := &judge{
		Subject: s, Judgement: &Judgement{edited: map[string]report.FrozenEdit{}, today: snapshot.Of(s.Whole)},
		ledgers: map[string]*request.Ledger{}, uses: map[string][]*use{}, reported: map[pair]bool{}, sources: s.Sources(),
		parsedReviews: reviewLines{}, usesOf: map[string][]*use{}, digests: map[*snapshot.Snapshot]digests{},
	}
	j.judge = j
	j.refusals = map[string][]request.Final{}
	j.itemDigests = snapshot.Digests{}
	j.readReviews()
	return j
}

func (j *judge) judgeBaselines() error {
	if err := j.findLineages(); err != nil {
		return err
	}
	for _, l := range j.lineages {
		if err := j.read(l); err != nil {
			return err
		}
		for _, r := range l.tagged {
			if _, err := j.take(l, r, j.policyAfter(r.Config, r.governing())); err != nil {
				return err
			}
		}
	}
	// One policy holds for the subject, whichever baseline it is held against.
	policy := j.todaysPolicy()
	for _, l := range j.lineages {
		last, err := j.take(l, l.subject, policy)
		if err != nil {
			return err
		}
		j.addFreezes(l, last)
	}
	j.readRequests()
	return nil
}

func (j *judge) note(code codes.Code, format string, args ...any) {
	j.Notices = append(j.Notices, trace.Noticef(code, format, args...))
}

// noteOnce is for a notice that several baselines may give. It reports whether the notice is new.
func (j *judge) noteOnce(code codes.Code, format string, args ...any) bool {
	isNew := !slices.Contains(j.Notices, trace.Noticef(code, format, args...))
	if isNew {
		j.note(code, format, args...)
	}
	return isNew
}

// doubt is a notice that keeps a strict check from judging.
func (j *judge) doubt(code codes.Code, format string, args ...any) {
	if j.noteOnce(code, format, args...) {
		j.Doubts = append(j.Doubts, fmt.Sprintf(format, args...))
	}
}

// report adds a finding that was judged against a release.
func (j *judge) report(since *release, found trace.Finding) {
	found.Baseline = since.Name
	j.Findings = append(j.Findings, found)
}

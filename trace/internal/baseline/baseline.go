// Package baseline is change control: which tag freezes which items, whether
// each change to one is under an accepted request, and what is left to review.
package baseline

import (
	"cmp"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// Version is one tree as one configuration reads it.
type Version struct {
	Config *config.Config
	Graph  *trace.Graph
	// Unread holds the traced documents that could not be read.
	Unread []string
}

// Reader gives the files that a judgement needs.
type Reader interface {
	// Revision scans a commit.
	Revision(commit tree.Hash, c *config.Config) (Version, error)
	// Reread scans the subject's documents under another configuration.
	Reread(c *config.Config) (Version, error)
	// ReadText and ListFolder take a path from the subject's root, which may leave it.
	ReadText(path string) (string, error)
	ListFolder(path string) ([]string, error)
}

// Subject is what is judged: the working tree, or a revision.
type Subject struct {
	Version
	Reader
	// Repo is nil outside git.
	Repo *tree.Repo
	// Commit is the revision, or zero for the working tree.
	Commit tree.Hash
	// Tag, if set, governs its baseline instead of the latest tag.
	Tag string
	// NoTags leaves out every baseline but that of Tag.
	NoTags bool
}

// Judgement is the state of change control.
type Judgement struct {
	// Err says why the baselines could not be judged. The rest then holds only what does not depend on them.
	Err      error
	Freezes  []*Freeze
	Requests *Requests
	// Reviews holds those of suspects, and Waivers those of gaps.
	Reviews, Waivers []report.Review
	// Suspects holds those that are reviewed too.
	Suspects []Suspect
	// Unverified names the changed items whose requests could not be read.
	Unverified []string
	Findings   []trace.Finding
	Notices    []trace.Notice
}

// Freeze is a governing tag, and how the items that it freezes have changed.
type Freeze struct {
	report.Baseline
	Frozen Version
	edits  []edit
	// unread holds the frozen items that today's configuration no longer reads as covered.
	unread []*trace.Item
}

// Covers reports whether some governing tag freezes a type.
func (j *Judgement) Covers(typeName string) bool {
	return slices.ContainsFunc(j.Freezes, func(f *Freeze) bool { return slices.Contains(f.Covers, typeName) })
}

// Changed returns the frozen items that are still there and have changed.
func (j *Judgement) Changed() []report.FrozenEdit {
	var edits []report.FrozenEdit
	for _, f := range j.Freezes {
		for _, e := range f.edits {
			if e.before != nil && e.after != nil {
				edits = append(edits, report.FrozenEdit{
					ID: e.after.ID, Baseline: f.Tag, Digest: wording.Digest(e.after), DigestWithRuns: wording.DigestWithRuns(e.after),
				})
			}
		}
	}
	return edits
}

// judge holds what the steps of a judgement share.
type judge struct {
	Subject
	*Judgement
}

// Judge compares the subject with the tags that govern it.
//
// Implements: DSN-BASELINE
func Judge(s Subject) *Judgement {
	j := &judge{s, &Judgement{}}
	j.Err = j.findFreezes()
	if j.Err != nil {
		cause, _, _ := strings.Cut(j.Err.Error(), "\n")
		j.Freezes, j.Notices, j.Findings = nil, nil, nil
		j.note(codes.BaselineUnverified, "baselines: NOT VERIFIED — %s", cause)
	}
	j.readRequests()
	for _, f := range j.Freezes {
		j.checkWeakening(f)
		j.checkEdits(f)
	}
	j.noteUnverified()
	j.readReviews()
	j.takeWaivers()
	j.findSuspects()
	return j.Judgement
}

func (j *judge) note(code codes.Code, format string, args ...any) {
	j.Notices = append(j.Notices, trace.Noticef(code, format, args...))
}

// openHistory returns nil where there is none to judge by, and that is no fault.
func (j *judge) openHistory() (h *history, head tree.Hash, err error) {
	wanted := len(j.Config.Baselines) > 0 || j.Tag != ""
	switch {
	case j.Repo == nil:
		err = errors.New(`this folder is in no git repository; run "git init", or remove baselines from the configuration`)
	case j.Repo.Unsupported() != nil:
		err = j.Repo.Unsupported()
	case j.Repo.Shallow():
		err = errors.New(`this is a shallow clone, in which a tag may be missing; run "git fetch --unshallow --tags", or check out with fetch-depth: 0`)
	}
	if err != nil && !wanted {
		return nil, head, nil
	}
	head = j.Commit
	if err == nil && head.IsZero() {
		head, _, err = j.Repo.Head()
	}
	if err != nil {
		return nil, head, err
	}
	if head.IsZero() {
		return &history{}, head, nil
	}
	h, err = readHistory(j.Repo)
	return h, head, err
}

func (j *judge) findFreezes() error {
	if j.NoTags && j.Tag == "" {
		if len(j.Config.Baselines) > 0 {
			j.note(codes.BaselineUnverified, "baselines: NOT VERIFIED — a golden copy depends on the files alone, so no tag is read")
		}
		return nil
	}
	h, head, err := j.openHistory()
	if h == nil {
		return err
	}
	names, err := h.names(head, j.Config)
	if err != nil {
		return err
	}
	var named *tag
	if j.Tag != "" {
		if named, err = h.named(head, j.Tag); err != nil {
			return err
		}
		if !slices.ContainsFunc(names, func(name string) bool { return j.belongs(named, name) }) {
			return fmt.Errorf("the tag %s matches the tags of no baseline; name one that does", j.Tag)
		}
	}
	if len(names) > 0 {
		j.note(codes.BaselineLocal, "baselines: read from local tags; tags on the remote are NOT VERIFIED")
	}
	for _, name := range names {
		if named != nil && j.belongs(named, name) {
			err = j.govern(name, named)
		} else if !j.NoTags {
			err = j.governByLatest(h, head, name)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *judge) belongs(t *tag, name string) bool {
	today := j.Config.Baseline(name)
	return t.declares(name) || (today != nil && today.Freezes(t.Name))
}

// governByLatest keeps a tag from laundering the edits under it: while nothing
// that it freezes has changed since, its commit is judged against the baseline before.
func (j *judge) governByLatest(h *history, head tree.Hash, name string) error {
	today := j.Config.Baseline(name)
	latest, err := h.governing([]tree.Hash{head}, name, today)
	if err != nil || latest == nil {
		if err == nil && today != nil {
			err = j.withoutTag(h, today)
		}
		return err
	}
	if latest.stored == nil && today != nil && today.Required {
		return cmp.Or(j.checkRootStayed(latest), unmet(today, fmt.Sprintf("%s is from before there was a %s", latest.Name, config.FileName)))
	}
	if latest.Commit != head || latest.stored == nil {
		return j.govern(name, latest)
	}
	own, err := j.freeze(name, latest)
	if err != nil {
		return err
	}
	if len(own.edits) > 0 {
		j.add(own)
		return nil
	}
	parents, err := j.Repo.Parents(head)
	if err != nil {
		return err
	}
	earlier, err := h.governing(parents, name, today)
	if err != nil || earlier == nil {
		j.add(own)
		return err
	}
	j.checkWeakening(own)
	j.note(codes.BaselinePrevious, "baselines: %s marks this commit, which is judged against the baseline before it", latest.Name)
	return j.govern(name, earlier)
}

func (j *judge) govern(name string, t *tag) error {
	if t.stored == nil {
		if err := j.checkRootStayed(t); err != nil {
			return err
		}
		j.note(codes.BaselineUnconfigured, "baselines: %s is from before there was a %s, so it freezes nothing", t.Name, config.FileName)
		return nil
	}
	f, err := j.freeze(name, t)
	if err == nil {
		j.add(f)
	}
	return err
}

func (j *judge) add(f *Freeze) {
	j.Freezes = append(j.Freezes, f)
	if unread := f.Frozen.Unread; len(unread) > 0 {
		j.report(f, finding.At(codes.BaselinePartial, config.FileName, 1, f.Tag,
			finding.Say("baselines: partly NOT VERIFIED — %s freezes nothing in %s, which cannot be read there",
				f.Tag, words.Some(unread)),
			"compare those files by hand, and waive this until the next baseline is tagged"))
	}
	if len(f.Covers) == 0 {
		j.note(codes.BaselineUnconfigured, "baselines: the configuration under %s has none of the covered types, so it freezes nothing", f.Tag)
		return
	}
	j.note(codes.BaselineFrozen, "baselines: %s freezes %s", f.Tag, strings.Join(f.Covers, ", "))
}

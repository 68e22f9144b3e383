package repo

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Control holds the repository against its baselines.
func (r *Repo) Control() *baseline.Judgement { return r.control() }

func (r *Repo) judge() *baseline.Judgement {
	return baseline.Judge(baseline.Subject{
		Version: r.version(), Reader: r, Repo: r.Git, Commit: r.Commit, Tag: r.tags.Named, NoTags: r.tags.None,
	})
}

func (r *Repo) version() baseline.Version {
	v := baseline.Version{Config: r.Config, Graph: r.Graph}
	for _, u := range r.Scanned.Unread {
		if u.Traced && !u.Deliberate && read.IsDocument(u.Path) {
			v.Unread = append(v.Unread, u.Path)
		}
	}
	return v
}

// Revision scans a commit for change control.
func (r *Repo) Revision(commit tree.Hash, c *config.Config) (baseline.Version, error) {
	then, err := r.atCommit(commit, c)
	if err != nil {
		return baseline.Version{}, err
	}
	return then.version(), nil
}

// Reread scans the documents under another configuration, for change control.
func (r *Repo) Reread(c *config.Config) (baseline.Version, error) {
	again, err := r.other(Version{Files: r.Files, Commit: r.Commit, Config: c}, read.Options{DocumentsOnly: true}, context{})
	if err != nil {
		return baseline.Version{}, err
	}
	return again.version(), nil
}

// Covers also holds for a type that a tag still freezes and today's configuration has dropped.
func (r *Repo) Covers(typeName string) bool {
	return r.Config.Covered(typeName) || r.Control().Covers(typeName)
}

// FrozenEdits returns the frozen items that are still there and have changed.
func (r *Repo) FrozenEdits() []report.FrozenEdit { return r.Control().Changed() }

// Waivers returns those that are recorded, lapsed or not.
func (r *Repo) Waivers() []report.Review { return r.Control().Waivers }

// ReviewsAcross returns the reviews whose cause lies across repositories. They lapse here only if the suspect changes.
func (r *Repo) ReviewsAcross() []report.Review {
	isNear := func(review report.Review) bool { return review.CauseRepo == "" }
	return slices.DeleteFunc(slices.Clone(r.Control().Reviews), isNear)
}

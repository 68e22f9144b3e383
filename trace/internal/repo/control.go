package repo

import (
	"cmp"
	"slices"
	"time"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/baseline"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/read"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/internal/tree"
	"github.com/tracemark/tracemark/trace/report"
)

// Control holds the repository against its baselines.
func (r *Repo) Control() *baseline.Judgement { return r.control() }

func (r *Repo) judge() *baseline.Judgement {
	return baseline.Judge(baseline.Subject{
		Whole: r.Whole(), Reader: r, Config: r.Config, Repo: r.Git, Commit: r.Commit, Tag: r.tags.Named, FilesOnly: r.tags.None,
	})
}

// Whole returns the repository as change control compares it.
func (r *Repo) Whole() snapshot.Whole {
	return snapshot.Whole{Scan: r.Scanned, Graph: r.Graph, Targets: r.resolved.Targets, Files: r.Files}
}

// Revision scans a commit for change control.
func (r *Repo) Revision(commit tree.Hash, c *config.Config) (snapshot.Whole, error) {
	then, err := r.atCommit(commit, c)
	if err != nil {
		return snapshot.Whole{}, err
	}
	return then.Whole(), nil
}

// Reread scans the documents of a commit under another configuration, for change control. The zero commit is r itself.
func (r *Repo) Reread(commit tree.Hash, c *config.Config) (snapshot.Whole, error) {
	v := Version{Files: r.Files, Commit: cmp.Or(commit, r.Commit), Config: c}
	var err error
	if !commit.IsZero() {
		if v.Files, err = r.Git.Revision(commit); err != nil {
			return snapshot.Whole{}, err
		}
	}
	again, err := r.other(v, read.Options{DocumentsOnly: true}, context{})
	if err != nil {
		return snapshot.Whole{}, err
	}
	return again.Whole(), nil
}

// HomeOf finds the git repository that holds a folder of requests.
func (r *Repo) HomeOf(dir string) request.Home {
	git, folder := r.Disk.Holding(r.OnDisk(dir))
	if git == nil {
		return request.Home{}
	}
	home := request.Home{Git: git, Folder: folder, Head: r.Commit, Traced: r.Git}
	if !r.inRevision(dir) {
		home.Head, _, _ = git.Head() // Without one, nothing is committed.
	}
	return home
}

// GraphAt returns the graph as it was at some time, or nil if history cannot tell.
func (r *Repo) GraphAt(when time.Time) *trace.Graph {
	if r.Git == nil {
		return nil
	}
	head, _, _ := r.Git.Head() // Without one, there is no history.
	commits := r.Git.Timeline(cmp.Or(r.Commit, head)).At(when)
	if len(commits) == 0 {
		// A history that starts later had nothing then, unless it is cut off.
		if r.Git.Shallow() || head.IsZero() {
			return nil
		}
		return trace.NewGraph(nil, nil)
	}
	then, err := r.Named(commits[len(commits)-1].String())
	if err != nil {
		return nil
	}
	return then.Graph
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

package baseline

import (
	"errors"
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/tree"
)

// tag is a git tag with the configuration that is stored under it.
type tag struct {
	tree.Tag
	// stored is nil if there is none, or if it cannot be read, which err then explains.
	stored *config.Config
	err    error
}

// declared returns the baseline that the tag's own configuration makes it one of, if that goes by a name today.
// A baseline that was renamed is known by its tags.
func (t *tag) declared(name string, today *config.Config) *config.Baseline {
	if t.stored == nil {
		return nil
	}
	if then := t.stored.Baseline(name); then != nil && then.Freezes(t.Name) {
		return then
	}
	if now := today.Baseline(name); now == nil || !now.Freezes(t.Name) {
		return nil
	}
	for i, then := range t.stored.Baselines {
		if then.Freezes(t.Name) && today.Baseline(then.Name) == nil {
			return &t.stored.Baselines[i]
		}
	}
	return nil
}

func (t *tag) declaresAny() bool {
	return t.stored != nil &&
		slices.ContainsFunc(t.stored.Baselines, func(b config.Baseline) bool { return b.Freezes(t.Name) })
}

// history is the tags of a repository, and the commits that lead to the subject.
type history struct {
	commits *commits
	// tags is sorted so that of two on one commit the later name comes last.
	tags []*tag
}

func readTags(repo *tree.Repo) ([]*tag, error) {
	all, err := repo.Tags(func(string) bool { return true })
	if err != nil {
		return nil, err
	}
	slices.SortFunc(all, func(a, b tree.Tag) int { return trace.CompareIDs(a.Name, b.Name) })
	var tags []*tag
	parsed := map[tree.File]*tag{}
	for _, found := range all {
		t := &tag{Tag: found}
		file, exists, err := repo.FileAt(t.Commit, config.FileName)
		switch same := parsed[file]; {
		case err != nil || !exists:
			t.err = err
		case same != nil:
			t.stored, t.err = same.stored, same.err
		default:
			t.stored, t.err = StoredConfig(repo, file, t.Name)
			parsed[file] = t
		}
		tags = append(tags, t)
	}
	return tags, nil
}

// openHistory leaves the history nil where there is none to judge by, and that is no fault.
func (j *judge) openHistory() (err error) {
	switch {
	case j.Repo == nil:
		err = errors.New(`this folder is in no git repository; run "git init", or remove baselines from the configuration`)
	case j.Repo.Unsupported() != nil:
		err = j.Repo.Unsupported()
	case j.Repo.Shallow():
		err = errors.New(`this is a shallow clone, in which a tag may be missing; ` +
			`run "git fetch --unshallow --tags", or check out with fetch-depth: 0`)
	}
	if err != nil && len(j.Config.Baselines) == 0 && j.Tag == "" {
		return nil
	}
	head := j.Commit
	if err == nil && head.IsZero() {
		head, _, err = j.Repo.Head()
	}
	if err != nil {
		return err
	}
	j.history = &history{commits: newCommits(j.Repo, head)}
	if head.IsZero() {
		return nil
	}
	if j.history.tags, err = readTags(j.Repo); err != nil {
		return err
	}
	return j.history.commits.load(j.commitsOfInterest())
}

// commitsOfInterest returns the commits of the tags that a judgement may need.
func (j *judge) commitsOfInterest() map[tree.Hash]bool {
	wanted := map[tree.Hash]bool{}
	for _, t := range j.history.tags {
		isNamed := func(b config.Baseline) bool { return b.Freezes(t.Name) || b.Since == t.Name }
		if t.declaresAny() || t.Name == j.Tag || slices.ContainsFunc(j.Config.Baselines, isNamed) {
			wanted[t.Commit] = true
		}
	}
	return wanted
}

// StoredConfig reads the configuration file of a revision.
func StoredConfig(repo *tree.Repo, file tree.File, revision string) (*config.Config, error) {
	text, err := repo.ReadText(file)
	if err != nil {
		return nil, err
	}
	return config.Parse(revision+":"+config.FileName, text)
}

func (t *tag) usable() error {
	if t.err != nil {
		return fmt.Errorf("the configuration under the tag %s cannot be read: %w", t.Name, t.err)
	}
	return nil
}

// checkRootStayed tells a tag from before there was a configuration from one
// whose configuration has since been moved, which must not unfreeze its items.
func (j *judge) checkRootStayed(t *tag) error {
	gone, err := j.Repo.GoneSince(t.Commit, config.FileName)
	for _, file := range gone {
		stored, _ := StoredConfig(j.Repo, file, t.Name) // One that cannot be read declares nothing.
		if moved := (&tag{Tag: t.Tag, stored: stored}); moved.declaresAny() && stored.Name == j.Config.Name {
			return fmt.Errorf("under the tag %s the configuration was at /%s, so the root has moved; "+
				"check the commit before the move, tag the one after it, and have a request accepted that lists %s",
				t.Name, file.Path, config.FileName)
		}
	}
	return err
}

// find returns the tag of that name, or nil.
func (h *history) find(name string) *tag {
	if i := slices.IndexFunc(h.tags, func(t *tag) bool { return t.Name == name }); i >= 0 {
		return h.tags[i]
	}
	return nil
}

// named returns the tag that --baseline names.
func (h *history) named(name string) (*tag, error) {
	t := h.find(name)
	switch {
	case t == nil:
		return nil, fmt.Errorf(`there is no tag %q here; check the name, or run "git fetch --tags"`, name)
	case !h.reaches(t):
		return nil, fmt.Errorf("the tag %s is not reachable from HEAD; name one that is", name)
	}
	return t, t.usable()
}

// reaches reports whether a tag, which may be nil, is at or before HEAD.
func (h *history) reaches(t *tag) bool { return t != nil && h.commits.has(t.Commit) }

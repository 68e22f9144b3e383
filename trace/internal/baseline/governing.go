package baseline

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/snapshot"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file decides which baselines are in force, and which of its tags reports name.

func (j *judge) findLineages() error {
	if j.FilesOnly && j.Tag == "" {
		if len(j.Config.Baselines) > 0 {
			j.note(
				codes.BaselineUnverified,
				"baselines: NOT VERIFIED — a golden copy depends on the files alone, so no tag is read",
			)
		}
		return nil
	}
	if err := j.openHistory(); err != nil || j.history == nil {
		return err
	}
	j.authors = newAuthors(j)
	names := j.namesInForce()
	var named *tag
	if j.Tag != "" {
		var err error
		if named, err = j.history.named(j.Tag); err != nil {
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
		var err error
		switch {
		case named != nil && j.belongs(named, name):
			err = j.addLineage(j.through(name, named))
		case !j.FilesOnly:
			err = j.addLineage(j.fromStart(name))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func (j *judge) belongs(t *tag, name string) bool {
	today := j.Config.Baseline(name)
	return t.declared(name, j.Config) != nil || (today != nil && today.Freezes(t.Name))
}

// namesInForce returns today's baselines, and those that were dropped from the configuration since control began.
func (j *judge) namesInForce() []string {
	var names []string
	tags := slices.DeleteFunc(
		slices.Clone(j.history.tags),
		func(t *tag) bool { return !t.declaresAny() || !j.history.reaches(t) },
	)
	for _, b := range j.Config.Baselines {
		names = append(names, b.Name)
		if since := j.history.find(b.Since); j.history.reaches(since) {
			unjudged := j.history.commits.before(since.Commit)
			tags = slices.DeleteFunc(tags, func(t *tag) bool { return unjudged[t.Commit] })
		}
	}
	for _, t := range tags {
		for i, then := range t.stored.Baselines {
			isIt := func(name string) bool {
				return name == then.Name || t.declared(name, j.Config) == &t.stored.Baselines[i]
			}
			if then.Freezes(t.Name) && !slices.ContainsFunc(names, isIt) {
				names = append(names, then.Name)
			}
		}
	}
	return names
}

// addLineage keeps a lineage, which may be nil, if its latest tags freeze anything.
func (j *judge) addLineage(l *lineage) error {
	if l == nil {
		return nil
	}
	today := l.subject.baseline
	if len(l.subject.parents) == 0 && today != nil {
		return j.withoutTag(today)
	}
	for _, r := range l.subject.parents {
		if r.stored != nil {
			continue
		}
		if err := cmp.Or(r.usable(), j.checkRootStayed(r.tag)); err != nil {
			return err
		}
		if today != nil && today.Required && j.Tag == "" {
			return unmet(today, fmt.Sprintf("%s is from before there was a %s", r.Name, config.FileName))
		}
		j.note(
			codes.BaselineUnconfigured,
			"baselines: %s is from before there was a %s, so it freezes nothing",
			r.Name,
			config.FileName,
		)
	}
	if l.subject.parents = readable(l.subject.parents); len(l.subject.parents) > 0 {
		j.lineages = append(j.lineages, l)
		j.checkRootMoved(l)
	}
	return nil
}

// addFreezes names the tags that changes are shown against. For a commit that is itself tagged, those are the ones
// before.
func (j *judge) addFreezes(l *lineage, last *step) {
	shown := l.subject.parents
	named := j.history.find(j.Tag)
	at := slices.IndexFunc(l.tagged, func(r *release) bool { return named != nil && r.Commit == named.Commit })
	switch own := shown[0]; {
	case at >= 0:
		shown = l.tagged[at : at+1]
	case own.Commit == j.history.commits.head && len(own.parents) > 0 && !last.hasEdits():
		j.note(
			codes.BaselinePrevious,
			"baselines: %s marks this commit, which is judged against the baseline before it",
			own.Name,
		)
		shown = own.parents
	}
	l.shown = shown
	for _, r := range shown {
		f := &Freeze{Baseline: report.Baseline{Name: l.name, Tag: r.Name, Covers: r.coveredTypes(l.subject.baseline)}}
		if at >= 0 {
			f.Tag = j.Tag
		}
		f.Read = func() (*snapshot.Snapshot, error) { return j.wholeOf(r) }
		j.addFreeze(f, r)
	}
}

// wholeOf returns a snapshot of its own, which is no patch.
func (j *judge) wholeOf(r *release) (*snapshot.Snapshot, error) {
	if whole, isWhole := r.Whole(); isWhole {
		return snapshot.Of(whole), nil
	}
	whole, err := j.Revision(r.Commit, r.stored)
	if err != nil {
		return nil, err
	}
	return snapshot.Of(whole), nil
}

// OwnTags returns the baseline tags of the commit that is checked out.
func (j *Judgement) OwnTags() (tags []string) {
	for _, l := range j.judge.lineages {
		for _, r := range l.subject.parents {
			if r.Commit == j.judge.history.commits.head {
				tags = append(tags, r.Name)
			}
		}
	}
	return distinct(tags)
}

func (j *judge) addFreeze(f *Freeze, r *release) {
	j.Freezes = append(j.Freezes, f)
	if unread := r.Unread(); len(unread) > 0 {
		j.report(r, finding.At(codes.BaselinePartial, config.FileName, 1, f.Tag,
			finding.Say("baselines: partly NOT VERIFIED — %s freezes nothing in %s, which cannot be read there",
				f.Tag, words.Some(unread)),
			"compare those files by hand, and waive this until the next baseline is tagged"))
	}
	if len(f.Covers) == 0 {
		j.note(
			codes.BaselineUnconfigured,
			"baselines: the configuration under %s has none of the covered types, so it freezes nothing",
			f.Tag,
		)
		return
	}
	j.note(codes.BaselineFrozen, "baselines: %s freezes %s", f.Tag, strings.Join(f.Covers, ", "))
}

package baseline

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// This file decides which baselines are in force, where each begins, and which of its tags reports name.

func (j *judge) findLineages() error {
	if j.FilesOnly && j.Tag == "" {
		if len(j.Config.Baselines) > 0 {
			j.note(codes.BaselineUnverified, "baselines: NOT VERIFIED — a golden copy depends on the files alone, so no tag is read")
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
	tags := slices.DeleteFunc(slices.Clone(j.history.tags), func(t *tag) bool { return !t.declaresAny() || !j.history.reaches(t) })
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

// fromStart traces a baseline from where control began. It returns nil for one that a request has ended.
func (j *judge) fromStart(name string) *lineage {
	today := j.Config.Baseline(name)
	if today == nil {
		l := j.trace(name, nil)
		if j.allowsToday(l, baselineGone(name)) {
			return nil
		}
		return l
	}
	since := j.history.find(today.Since)
	if !j.history.reaches(since) {
		return j.trace(name, nil)
	}
	l := j.trace(name, since)
	// Naming a later start would clear whatever is open, as no tag may.
	if earlier := j.earlierStart(name, since); earlier != nil {
		moved := weakening{today.Line, finding.KeySinceMoved.Say("baselines.%s.since was moved on to %s", name, since.Name)}
		if !j.allowsToday(l, moved) {
			j.report(&release{tag: earlier}, moved.finding(earlier.Name))
			since = earlier
			l = j.trace(name, since)
		}
	}
	j.note(codes.BaselineSince, "baselines: control began at %s, and nothing before it is judged", since.Name)
	return l
}

// earlierStart returns the earliest tag before since at which control is known to have begun, or nil. That is so
// if a configuration said it, or said who may sign, or if a request was closed after it.
func (j *judge) earlierStart(name string, since *tag) (earliest *tag) {
	var starts []string
	for _, t := range j.history.tags {
		then := t.declared(name, j.Config)
		if then == nil || !j.history.reaches(t) {
			continue
		}
		starts = append(starts, then.Since)
		if policy := t.stored.ChangeRequests; then.Since == "" && (policy.Independent || len(policy.Approvers) > 0) {
			starts = append(starts, t.Name)
		}
	}
	if ledger := j.ledgerIn(j.Config.ChangeRequests.Dir); ledger != nil {
		names := j.names()
		for _, r := range ledger.All {
			if closing := r.ClosingBy(names); closing != nil {
				starts = append(starts, closing.Baseline)
			}
		}
	}
	before := j.history.commits.before(since.Commit)
	for _, start := range starts {
		if t := j.history.find(start); t != nil && before[t.Commit] && j.belongs(t, name) {
			earliest = t
			before = j.history.commits.before(t.Commit)
		}
	}
	return earliest
}

// checkRootMoved is for the baselines before a move of the root, which cannot be read. Only a request may let them go.
func (j *judge) checkRootMoved(l *lineage) {
	for _, earlier := range latest(slices.Collect(maps.Keys(l.tagged[0].ancestors))) {
		if earlier.stored != nil || j.checkRootStayed(earlier.tag) == nil {
			continue
		}
		moved := weakening{1, finding.KeyRootMoved.Say("the root has moved since %s, so what was open there is not judged", earlier.Name)}
		if !j.allowsToday(l, moved) {
			j.report(earlier, moved.finding(earlier.Name))
		}
	}
}

// through traces a baseline so that it takes in a named tag. A golden copy knows that tag alone.
func (j *judge) through(name string, named *tag) *lineage {
	isNamed := func(r *release) bool { return r.Commit == named.Commit }
	if !j.FilesOnly {
		if l := j.fromStart(name); l != nil && slices.ContainsFunc(l.tagged, isNamed) {
			return l
		}
		if l := j.trace(name, named); slices.ContainsFunc(l.tagged, isNamed) {
			return l
		}
	}
	only := &release{tag: named, baseline: named.declared(name, j.Config)}
	l := &lineage{name: name, subject: &release{Snapshot: j.today, baseline: j.Config.Baseline(name)}}
	l.subject.follow(frontier{parents: []*release{only}})
	l.tagged = leadingTo(l.subject, []*release{only})
	return l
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
		j.note(codes.BaselineUnconfigured, "baselines: %s is from before there was a %s, so it freezes nothing", r.Name, config.FileName)
	}
	if l.subject.parents = readable(l.subject.parents); len(l.subject.parents) > 0 {
		j.lineages = append(j.lineages, l)
		j.checkRootMoved(l)
	}
	return nil
}

// addFreezes names the tags that changes are shown against. For a commit that is itself tagged, those are the ones before.
func (j *judge) addFreezes(l *lineage, last *step) {
	shown := l.subject.parents
	named := j.history.find(j.Tag)
	at := slices.IndexFunc(l.tagged, func(r *release) bool { return named != nil && r.Commit == named.Commit })
	switch own := shown[0]; {
	case at >= 0:
		shown = l.tagged[at : at+1]
	case own.Commit == j.history.commits.head && len(own.parents) > 0 && !slices.ContainsFunc(last.changes, change.isFrozenEdit):
		j.note(codes.BaselinePrevious, "baselines: %s marks this commit, which is judged against the baseline before it", own.Name)
		shown = own.parents
	}
	l.shown = shown
	for _, r := range shown {
		f := &Freeze{Baseline: report.Baseline{Name: l.name, Tag: r.Name, Covers: r.coveredTypes(l.subject.baseline)}}
		if at >= 0 {
			f.Tag = j.Tag
		}
		f.Graph = func() (*trace.Graph, error) {
			if graph := r.Graph(); graph != nil {
				return graph, nil
			}
			whole, err := j.Revision(r.Commit, r.stored)
			return whole.Graph, err
		}
		j.addFreeze(f, r)
	}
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
		j.note(codes.BaselineUnconfigured, "baselines: the configuration under %s has none of the covered types, so it freezes nothing", f.Tag)
		return
	}
	j.note(codes.BaselineFrozen, "baselines: %s freezes %s", f.Tag, strings.Join(f.Covers, ", "))
}

// coveredTypes returns the types that a tag's configuration has, and that it or a later baseline covers.
func (r *release) coveredTypes(later *config.Baseline) []string {
	covers := []string{}
	for _, name := range r.stored.TypeNames()[len(r.stored.Externals):] {
		isCovered := func(b *config.Baseline) bool { return b != nil && slices.Contains(b.Covers, name) }
		if isCovered(r.baseline) || isCovered(later) {
			covers = append(covers, name)
		}
	}
	return covers
}

// governing returns the releases whose configurations hold for the step to this one, the oldest first.
func (r *release) governing() []*release {
	var all []*release
	for _, parent := range r.parents {
		for _, other := range append(slices.Clone(parent.held), parent) {
			if !slices.Contains(all, other) {
				all = append(all, other)
			}
		}
	}
	return all
}

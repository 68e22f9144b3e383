package baseline

import (
	"maps"
	"slices"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/finding"
)

// This file decides at which tag the judgement of a baseline starts.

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
		moved := weakening{
			1,
			finding.KeyRootMoved.Say("the root has moved since %s, so what was open there is not judged", earlier.Name),
		}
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

package baseline

import (
	"cmp"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/words"
)

// checkWeakening reports each way in which today's configuration asks for less than the tag's did.
func (j *judge) checkWeakening(f *Freeze) {
	weakened := func(line int, how finding.Text) {
		j.report(f, finding.At(codes.BaselineWeakened, config.FileName, max(line, 1), "",
			finding.KeyWeakened.Say("%s; the configuration under %s still holds", how, f.Tag),
			"restore the setting; a weaker one takes effect only after the next baseline is tagged"))
	}
	then, today := f.Frozen.Config.Baseline(f.Name), j.Config.Baseline(f.Name)
	if then == nil || !then.Freezes(f.Tag) {
		return
	}
	if today == nil {
		weakened(1, finding.KeyBaselineGone.Say("baselines.%s is gone", f.Name))
	} else {
		if !today.Freezes(f.Tag) {
			weakened(today.Line, finding.KeyTagsNarrowed.Say("baselines.%s.tags no longer matches %s", f.Name, f.Tag))
		}
		if then.Required && !today.Required {
			weakened(today.Line, finding.KeyNotRequired.Say("baselines.%s is no longer required", f.Name))
		}
		if dropped := without(then.Covers, today.Covers); len(dropped) > 0 {
			weakened(today.Line, finding.KeyCoversLess.Say("baselines.%s no longer covers %s", f.Name, strings.Join(dropped, ", ")))
		}
	}
	if len(f.unread) > 0 {
		ids := make([]string, len(f.unread))
		for i, item := range f.unread {
			ids[i] = item.ID
		}
		line := 1
		if t := j.Config.Type(f.unread[0].Type); t != nil {
			line = t.Line
		}
		weakened(line, finding.KeyReadsLess.Say("types or exclude no longer take in %s", words.Some(ids)))
	}
	was, is := f.Frozen.Config.ChangeRequests, j.Config.ChangeRequests
	if added := without(is.Accepted, was.Accepted); len(added) > 0 && was.Dir != "" {
		weakened(is.Line, finding.KeyAcceptsMore.Say("change_requests.accepted now also holds %s", strings.Join(added, ", ")))
	}
	if dropped := without(was.Required, is.Required); len(dropped) > 0 {
		weakened(is.Line, finding.KeyRequiresLess.Say("change_requests.required no longer holds %s", strings.Join(dropped, ", ")))
	}
	if was.Dir != "" && is.Dir != was.Dir {
		j.note(codes.RequestsMoved, "change requests: the configuration under %s kept them in %s", f.Tag, was.Dir)
	}
}

// policy returns the strictest of today's rules for requests and those of the governing tags.
func (j *judge) policy() config.ChangeRequests {
	policy := j.Config.ChangeRequests
	for _, f := range j.Freezes {
		if then := f.Frozen.Config.ChangeRequests; then.Dir != "" {
			policy.Dir = cmp.Or(policy.Dir, then.Dir)
			policy.Accepted = without(policy.Accepted, without(policy.Accepted, then.Accepted))
			policy.Required = slices.Concat(policy.Required, without(then.Required, policy.Required))
			if len(policy.Accepted) == 0 {
				policy.Accepted = then.Accepted
			}
		}
	}
	return policy
}

// without returns the names in all that are not in some.
func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		return slices.ContainsFunc(some, func(other string) bool { return words.Same(name, other) })
	})
}

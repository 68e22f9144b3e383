package baseline

import (
	"cmp"
	"slices"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/words"
)

// This file works out what is asked of a request.

// todaysPolicy is what holds for today's requests.
func (j *judge) todaysPolicy() request.Policy {
	var governing []*release
	for _, l := range j.lineages {
		governing = append(governing, l.subject.governing()...)
	}
	return j.policyAfter(j.Config, governing)
}

// policyAfter returns the strictest of a configuration's rules for requests and those of some earlier releases.
// Who may sign is for those releases alone to say.
func (j *judge) policyAfter(c *config.Config, governing []*release) request.Policy {
	policy := request.Policy{ChangeRequests: c.ChangeRequests, Names: j.names(), FilesOnly: j.FilesOnly}
	if len(governing) > 0 {
		policy.Approvers = nil
		policy.Independent = false
	}
	for _, r := range governing {
		then := r.stored.ChangeRequests
		policy.Approvers = inBoth(policy.Approvers, then.Approvers)
		policy.Independent = policy.Independent || then.Independent
		if then.Dir != "" {
			policy.Dir = cmp.Or(policy.Dir, then.Dir)
			policy.Accepted = inBoth(then.Accepted, policy.Accepted)
			policy.Required = slices.Concat(policy.Required, without(then.Required, policy.Required))
		}
	}
	return policy
}

// names returns each name that the repository has had.
func (j *judge) names() []string {
	names := []string{j.Config.Name}
	if j.history == nil || j.FilesOnly {
		return names
	}
	for _, t := range j.history.tags {
		if t.stored != nil && j.history.reaches(t) && !slices.Contains(names, t.stored.Name) {
			names = append(names, t.stored.Name)
		}
	}
	return names
}

// inBoth returns the names that two lists share or, if there are none, the first list that has any.
func inBoth(first, second []string) []string {
	if shared := without(first, without(first, second)); len(shared) > 0 {
		return shared
	}
	if len(first) > 0 {
		return first
	}
	return second
}

// without returns the names in all that are not in some.
func without(all, some []string) []string {
	return slices.DeleteFunc(slices.Clone(all), func(name string) bool {
		return slices.ContainsFunc(some, func(other string) bool { return words.Same(name, other) })
	})
}

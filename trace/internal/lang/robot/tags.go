package robot

import (
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/syntax"
)

// tagSettings holds the values of each setting for tags. A list is nil only if the setting is not there.
type tagSettings struct {
	forced, defaults []syntax.Span
	// own holds the [Tags] of the test at each position.
	own map[int][]syntax.Span
}

// giveTags gives each test the tags of the suite, and either its own or the default ones.
func (r *reader) giveTags() error {
	count := 0
	hasTests := false
	for i := range r.Scopes {
		if r.Scopes[i].Kind != syntax.Test {
			continue
		}
		hasTests = true
		own, isSet := r.tags.own[i]
		if !isSet {
			own = r.tags.defaults
		}
		added, removed := r.splitRemovals(own)
		tags := slices.Concat(r.tags.forced, added)
		count += (len(tags) + 1) * (len(removed) + 1)
		if err := limit.Tags(count); err != nil {
			return err
		}
		for _, tag := range tags {
			if !isRemoved(tag.In(r.Text), removed) {
				r.Scopes[i].Tags = append(r.Scopes[i].Tags, syntax.Tag{Span: tag})
			}
		}
	}
	if !hasTests {
		r.StrayTags = slices.Concat(r.StrayTags, r.tags.forced, r.tags.defaults)
	}
	return nil
}

// splitRemovals returns the tags to add, and the patterns of those that a leading "-" takes away.
func (r *reader) splitRemovals(tags []syntax.Span) (added []syntax.Span, removed []string) {
	for _, tag := range tags {
		if pattern, removes := strings.CutPrefix(tag.In(r.Text), "-"); removes {
			removed = append(removed, Normalise(pattern))
		} else {
			added = append(added, tag)
		}
	}
	return added, removed
}

func isRemoved(tag string, patterns []string) bool {
	return slices.ContainsFunc(patterns, func(pattern string) bool {
		matches, _ := path.Match(strings.ReplaceAll(pattern, "[!", "[^"), Normalise(tag))
		return matches
	})
}

package baseline

import (
	"fmt"
	"strings"

	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/words"
)

// withoutTag deals with a baseline that no tag governs: a notice, or an error if it is required.
func (j *judge) withoutTag(h *history, b *config.Baseline) error {
	cause, hint := fmt.Sprintf("no tag matching %s is reachable from HEAD", b.Tags), ""
	if names := h.inOtherCase(b); len(names) > 0 {
		hint = fmt.Sprintf(" (only letter case keeps %s from matching)", words.Some(names))
	}
	if b.Required {
		return unmet(b, cause+hint)
	}
	j.note(codes.BaselineNone, "baselines: %s, so nothing is frozen%s", cause, hint)
	return nil
}

func unmet(b *config.Baseline, cause string) error {
	return fmt.Errorf(`baselines.%s is required, but %s; run "git fetch --tags", check out with fetch-depth: 0, or tag a baseline`, b.Name, cause)
}

// inOtherCase names the tags that would be the baseline's but for letter case.
func (h *history) inOtherCase(b *config.Baseline) []string {
	lower := config.Baseline{Tags: strings.ToLower(b.Tags)}
	var names []string
	for _, t := range h.tags {
		if !b.Freezes(t.Name) && lower.Freezes(strings.ToLower(t.Name)) {
			names = append(names, t.Name)
		}
	}
	return names
}

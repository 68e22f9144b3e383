package baseline

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/words"
)

// withoutTag deals with a baseline that no tag governs: a notice, or an error if it is required.
func (j *judge) withoutTag(b *config.Baseline) error {
	cause, hint := fmt.Sprintf("no tag matching %s is reachable from HEAD", b.Tags), ""
	if names := j.history.inOtherCase(b); len(names) > 0 {
		hint = fmt.Sprintf(" (only letter case keeps %s from matching)", words.Some(names))
	}
	if b.Required {
		return unmet(b, cause+hint)
	}
	j.note(codes.BaselineNone, "baselines: %s, so nothing is frozen%s", cause, hint)
	if j.Repo.FetchesNoTags() {
		j.doubt(codes.TagsLacking, `baselines: NOT VERIFIED — this clone fetches no tags; `+
			`run "git config --unset remote.origin.tagOpt" and "git fetch --tags"`)
	}
	return nil
}

func unmet(b *config.Baseline, cause string) error {
	return fmt.Errorf(
		`baselines.%s is required, but %s; run "git fetch --tags", check out with fetch-depth: 0, or tag a baseline`,
		b.Name,
		cause,
	)
}

// checkRecordedTags notes the baselines that the configuration or a record names, and that the clone lacks.
func (j *judge) checkRecordedTags() {
	var named []string
	// A record from before control began may name a tag that is long gone.
	began := ""
	for _, b := range j.Config.Baselines {
		named = append(named, b.Since)
		if since := j.history.find(b.Since); since != nil {
			began = max(began, request.Date(since.When))
		}
	}
	for _, review := range j.Reviews {
		// That of a cause in a sibling may be a tag of the sibling.
		if review.CauseRepo == "" && review.Date > began {
			named = append(named, review.Baseline)
		}
	}
	for _, s := range j.Requests.standings {
		if s.Closed != nil && s.Closed.Date > began {
			named = append(named, s.Closed.Baseline)
		}
	}
	slices.SortFunc(named, trace.CompareIDs)
	lacking := slices.DeleteFunc(
		slices.Compact(named),
		func(name string) bool { return name == "" || j.history.find(name) != nil },
	)
	if len(lacking) > 0 {
		j.doubt(
			codes.TagsLacking,
			`baselines: NOT VERIFIED — this clone lacks %s, which the configuration or a record names; `+
				`run "git fetch --tags", tag that commit again, or set since to a later baseline`,
			words.Some(lacking),
		)
	}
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

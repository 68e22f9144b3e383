package baseline

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/finding"
	"github.com/tracemark/tracemark/trace/internal/request"
	"github.com/tracemark/tracemark/trace/internal/wording"
	"github.com/tracemark/tracemark/trace/words"
)

// weakening is one way in which a configuration asks for less than an earlier one.
type weakening struct {
	line int
	how  finding.Text
}

func baselineGone(name string) weakening {
	return weakening{1, finding.KeyBaselineGone.Say("baselines.%s is gone", name)}
}

func (w weakening) finding(tag string) trace.Finding {
	return finding.At(codes.BaselineWeakened, config.FileName, max(w.line, 1), "",
		finding.KeyWeakened.Say("%s; the configuration under %s still holds", w.how, tag),
		fmt.Sprintf("restore the setting, or %s and have it accepted", draftFor(config.FileName)))
}

func (s *step) claimOf(w weakening, since *release) claim {
	return claim{
		Final: request.Final{Item: config.FileName, Note: w.how.Message, Digest: wording.OfText(w.how.Key)},
		at:    s.to, authors: s.authors.ofFile(config.FileName, since, s.to),
	}
}

// checkWeakening holds the release's configuration against each that governs it.
func (s *step) checkWeakening(name string) {
	isAllowed := map[string]bool{}
	for _, earlier := range s.to.governing() {
		if earlier.baseline == nil || earlier.stored.Digest == s.to.Config.Digest {
			continue
		}
		all := slices.Concat(baselineWeakenings(name, earlier, s.to.baseline), s.readsLess(earlier),
			settingWeakenings(earlier.stored, s.to.Config))
		for _, w := range all {
			c := s.claimOf(w, earlier)
			if s.wasAllowedSince(earlier, c) {
				continue
			}
			if _, isJudged := isAllowed[c.Digest]; !isJudged {
				isAllowed[c.Digest] = s.allowWeakening(w, c, earlier)
			}
			if !isAllowed[c.Digest] && !slices.Contains(s.to.held, earlier) {
				s.to.held = append(s.to.held, earlier)
			}
		}
	}
}

// wasAllowedSince reports whether a request allowed a weakening at a later tag, or on another release line.
func (s *step) wasAllowedSince(earlier *release, c claim) bool {
	return s.isAllowed(c, func(at *release) bool { return s.to.ancestors[at] && !earlier.descendsFrom(at) })
}

func (s *step) allowWeakening(w weakening, c claim, earlier *release) bool {
	isAllowed, _ := s.allowListed(c)
	if key := (pair{item: c.Digest}); !isAllowed && s.to.isSubject() && !s.reported[key] {
		s.reported[key] = true
		s.report(earlier, w.finding(earlier.Name))
	}
	return isAllowed
}

// allowsToday reports whether one of today's requests allows a weakening that decides what is judged at all.
func (j *judge) allowsToday(l *lineage, w weakening) bool {
	if len(l.subject.parents) == 0 {
		return false
	}
	latest := readable(l.subject.parents)
	s := &step{judge: j, to: l.subject, requestsThen: j.requestsAt(l.subject, j.policyAfter(j.Config, latest))}
	isAllowed, _ := s.allowListed(s.claimOf(w, l.subject.parents[0]))
	return isAllowed
}

// readsLess names the items that an earlier configuration still finds, and the release's own leaves out.
func (s *step) readsLess(earlier *release) []weakening {
	var frozen, others []*trace.Item
	for item := range s.rereads[earlier.stored.Digest].Locals() {
		now := s.to.Local(item.StableID())
		isFrozen := s.freezes(item) && s.to.Config.Covered(item.Type)
		switch {
		case isFrozen && (now == nil || !s.to.Config.Covered(now.Type)):
			frozen = append(frozen, item)
		case now == nil:
			others = append(others, item)
		}
	}
	for item := range earlier.Locals() {
		if item.IsCode() && s.to.Config.Skips(item.Path) {
			others = append(others, item)
		}
	}
	return append(s.leftOut(frozen), s.leftOut(others)...)
}

func (s *step) leftOut(items []*trace.Item) []weakening {
	if len(items) == 0 {
		return nil
	}
	slices.SortFunc(items, trace.CompareItems)
	ids := make([]string, len(items))
	for i, item := range items {
		ids[i] = item.ID
	}
	line := 1
	if t := s.to.Config.Type(items[0].Type); t != nil {
		line = t.Line
	}
	return []weakening{{line, finding.KeyReadsLess.Say("types or exclude no longer take in %s", words.Some(ids))}}
}

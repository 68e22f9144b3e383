package project

import (
	"fmt"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/detect"
	"github.com/tracemark/tracemark/trace/internal/rules"
	"github.com/tracemark/tracemark/trace/words"
)

// idleNotices names what a check passes over although it may seem to look at it.
//
// Implements: DSN-RULES
func (p *Project) idleNotices(strict bool) []trace.Notice {
	var notices []trace.Notice
	for _, m := range p.members {
		subject, isKnown := p.subjectOf(m)
		if !isKnown {
			continue
		}
		own := rules.Idle(subject)
		// A ledger that only lists siblings has nothing to cover.
		if strict && len(m.config.Rules)+len(subject.Needs) == 0 && (len(m.config.Types) > 0 || len(p.members) == 1) {
			own = append(own, trace.Notice{Code: codes.RulesNone, Message: "coverage: NOT CHECKED, because the configuration has no rules"})
		}
		if m.current != nil {
			own = append(own, m.current.leftOut()...)
		}
		for _, notice := range own {
			notices = append(notices, trace.Notice{Code: notice.Code, Message: m.say(notice.Message)})
		}
	}
	return notices
}

// leftOut names the code and the requirements that the configuration does not take in.
func (s *snapshot) leftOut() []trace.Notice {
	var notices []trace.Notice
	for _, glob := range s.unmatched() {
		notices = append(notices, trace.Notice{Code: codes.GlobUnmatched, Message: glob.String()})
	}
	for _, family := range detect.UntypedFamilies(s.scanned.Files) {
		notices = append(notices, trace.Notice{Code: codes.FamilyUntyped, Message: fmt.Sprintf(
			"NOT TRACED — %s in %s read as requirements, but no type has such IDs; add one under types, or exclude the file",
			words.Some(family.IDs), words.Some(family.Paths))})
	}
	return notices
}

func (s *snapshot) findUnmatched() []config.Unmatched {
	paths := make([]string, len(s.scanned.Files))
	for i, file := range s.scanned.Files {
		paths[i] = file.Path
	}
	for _, unread := range s.scanned.Unread {
		paths = append(paths, unread.Path)
	}
	return s.config.UnmatchedCode(paths)
}

package report

import (
	"fmt"
	"slices"
	"testing"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
)

// alike returns findings with one setting, each changed by vary.
func alike(count int, vary func(*trace.Finding)) []trace.Finding {
	findings := make([]trace.Finding, count)
	for i := range findings {
		findings[i] = trace.Finding{
			Code: codes.UnknownID, Place: trace.Place{Path: "a.md", Line: i + 1},
			Setting: trace.Setting{Cause: "no type", Key: "types", Line: "tc: {}"},
		}
		vary(&findings[i])
	}
	return findings
}

func same(*trace.Finding) {}

func TestOnlyListedFindingsThatAreAlikeShareACause(t *testing.T) {
	t.Parallel()
	for name, vary := range map[string]func(*trace.Finding){
		"code":       func(f *trace.Finding) { f.Code = codes.WrongTypes },
		"repository": func(f *trace.Finding) { f.Repo = "service" },
		"cause":      func(f *trace.Finding) { f.Setting.Cause = "other" },
		"key":        func(f *trace.Finding) { f.Setting.Key = "links" },
		"line":       func(f *trace.Finding) { f.Setting.Line = "other: {}" },
		"known":      func(f *trace.Finding) { f.Known = true },
		"waived":     func(f *trace.Finding) { f.Waiver = &trace.Waiver{} },
	} {
		if got := SharedCauses(slices.Concat(alike(49, same), alike(1, vary))); len(got) > 0 {
			t.Errorf("%s: 49 and one that differs give %v", name, got)
		}
		if got := SharedCauses(slices.Concat(alike(1, vary), alike(50, same))); len(got) != 1 || got[0].Count != 50 {
			t.Errorf("%s: 50 and one that differs give %v", name, got)
		}
	}
	if got := SharedCauses(alike(60, func(f *trace.Finding) { f.Setting = trace.Setting{} })); len(got) > 0 {
		t.Errorf("findings without a setting give %v", got)
	}
}

func TestFoldingLosesNoFinding(t *testing.T) {
	t.Parallel()
	r := &Check{Findings: slices.Concat(
		alike(50, same),
		alike(70, func(f *trace.Finding) { f.Repo = "service" }),
		alike(2, func(f *trace.Finding) { f.Code = codes.WrongTypes }),
	)}
	r.SharedCauses = SharedCauses(r.Findings)
	causes, single := r.Fold(r.Findings[0].Kind)
	const want = "[{70 unknown-id service no type types tc: {} [a.md:1 a.md:2 a.md:3]} " +
		"{50 unknown-id  no type types tc: {} [a.md:1 a.md:2 a.md:3]}]"
	if got := fmt.Sprint(causes); got != want || len(single) != 2 || len(r.Findings) != 122 {
		t.Errorf("got %s and %d single findings of %d", got, len(single), len(r.Findings))
	}
	r.Findings = single
	if causes, _ := r.Fold(single[0].Kind); len(causes) > 0 {
		t.Errorf("findings that share nothing give %v", causes)
	}
}

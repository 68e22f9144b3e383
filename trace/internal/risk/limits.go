package risk

import (
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/codes"
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// limits returns what a reader must know about this walk, although it does not make the level UNKNOWN.
func (a *assessment) limits(contracts []report.Contract) []trace.Notice {
	notices := slices.Clone(a.notices)
	note := func(code codes.Code, format string, args ...any) {
		notices = append(notices, trace.Noticef(code, format, args...))
	}
	target := &a.nodes[a.target]
	for _, value := range criticalities(target.item) {
		if tagNamed(value) == "" {
			note(codes.CriticalityUntagged, "%s: the Criticality %q is no risk tag, so it gives no points",
				target.name(), value)
		}
	}
	for i := 0; target.item != nil && i < len(target.item.Fields); i++ {
		if name := target.item.Fields[i].Name; words.IsTypo(words.Key(name), "criticality") {
			note(codes.CriticalityUntagged, "%s: the field %q is not Criticality, so it gives no points", target.name(),
				name)
		}
	}
	if others := a.otherContracts(contracts); len(others) > 0 {
		note(codes.ContractsUnreached, "contracts: changed where this walk does not surely reach, and not counted: %s",
			words.Some(others))
	}
	if len(a.namelessImports) > 0 {
		note(codes.ImportsDynamic, "code: NOT FOLLOWED — imports that are worked out at run time and name nothing: %s",
			words.Some(a.namelessImports))
	}
	return notices
}

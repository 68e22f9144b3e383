package risk

import (
	"fmt"
	"slices"

	"github.com/tracemark/tracemark/trace"
	"github.com/tracemark/tracemark/trace/internal/words"
	"github.com/tracemark/tracemark/trace/report"
)

// limits returns what a reader must know about this walk, although it does not make the level UNKNOWN.
func (a *assessment) limits(contracts []report.Contract) []trace.Notice {
	notices := slices.Clone(a.notices)
	note := func(code, format string, args ...any) {
		notices = append(notices, trace.Notice{Code: code, Message: fmt.Sprintf(format, args...)})
	}
	target := &a.nodes[a.target]
	for _, value := range criticalities(target.item) {
		if tagNamed(value) == "" {
			note("criticality-untagged", "%s: the Criticality %q is no risk tag, so it gives no points", target.name(), value)
		}
	}
	if tagged := a.taggedAncestors(); len(tagged) > 0 {
		note("upstream-tagged", "upstream, and so not counted: %s; --direction both counts them", words.Some(tagged))
	}
	if others := a.otherContracts(contracts); len(others) > 0 {
		note("contracts-unreached", "contracts: changed where this walk does not surely reach, and not counted: %s", words.Some(others))
	}
	if len(a.untold) > 0 {
		note("imports-dynamic", "code: NOT FOLLOWED — imports that are worked out at run time and name nothing: %s", words.Some(a.untold))
	}
	return notices
}

// taggedAncestors names the tagged items upstream of the target that the walk does not reach.
func (a *assessment) taggedAncestors() []string {
	ancestors := map[nodeID]bool{}
	for _, item := range a.trace.Upstream(a.itemsOfTarget()...) {
		ancestors[a.items[item.Ref()]] = true
	}
	var tagged []string
	for _, d := range a.declarations {
		for i := 0; d.key == tags && len(ancestors) > 0 && i < len(d.nodes); i++ {
			if id := d.nodes[i]; ancestors[id] && !a.surely(id) {
				tagged = append(tagged, fmt.Sprintf("%s, tagged %s", a.nodes[id].name(), d.name))
			}
		}
	}
	return tagged
}

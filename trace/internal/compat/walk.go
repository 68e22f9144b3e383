package compat

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// flow says what consumers do with a value. Those that write it need it to allow as much as before, and those that read it no more.
type flow int

const (
	writes flow = 1 << iota
	reads
	bothWays = writes | reads
)

func (f flow) reversed() flow { return f ^ bothWays }

// verdict picks what holds for this flow, which is the worse of the two if it goes both ways.
func (f flow) verdict(ifWritten, ifRead report.Compatibility) report.Compatibility {
	if f == writes || (f == bothWays && ifWritten.Compare(ifRead) > 0) {
		return ifWritten
	}
	return ifRead
}

// walk is a position in the comparison of two documents.
type walk struct {
	judge
	flow    flow
	reading reading
	// what names the position for a message.
	what string
	*progress
}

// progress is what all the positions of one walk share.
type progress struct {
	// roots holds the two documents, which give their parts defaults and a dialect.
	roots versions[*node]
	// judged holds the nodes that were compared where they are used.
	judged map[*node]bool
	// visited holds the pairs of schemas that were compared, and steps counts the attempts.
	visited map[schemaVisit]bool
	steps   int
	// isTrial is set on a walk that only finds out whether something differs. trialSteps counts those of branches.
	isTrial    bool
	trialSteps int
}

func newWalk(j judge) walk {
	start := &progress{judged: map[*node]bool{}, visited: map[schemaVisit]bool{}}
	return walk{judge: j, flow: bothWays, what: "the document", progress: start}
}

// apart starts a trial: a walk in the same reading, whose findings are not reported.
func (w walk) apart() walk {
	trial := newWalk(newJudge())
	trial.reading = w.reading
	trial.isTrial = true
	return trial
}

// on starts on an operation, a channel or a message.
func (w walk) on(subject string) walk {
	w.judge, w.what = w.about(subject), subject
	return w
}

func (w walk) at(format string, args ...any) walk {
	w.what = fmt.Sprintf(format, args...)
	return w
}

func (w walk) going(f flow) walk {
	w.flow = f
	return w
}

// changed reports a change whose verdict depends on the flow.
func (w walk) changed(ifWritten, ifRead report.Compatibility, code string, at Place, format string, args ...any) {
	who := map[flow]string{writes: " (consumers write it)", reads: " (consumers read it)"}[w.flow]
	w.find(w.flow.verdict(ifWritten, ifRead), code, at, "%s%s", fmt.Sprintf(format, args...), who)
}

// follow resolves both sides of an object. It reports false, and a finding, if either is not one or does not resolve.
func (w walk) follow(old, now *node) (_, _ *node, ok bool) {
	if old != nil && now != nil && (old.ref != "" || now.ref != "") {
		// Tools treat the members that stand beside "$ref" in different ways.
		w.rest(old.onlyIf(old.ref != ""), now.onlyIf(now.ref != ""), "$ref")
	}
	for _, n := range []*node{old, now} {
		for ; n != nil; n = n.target {
			w.judged[n] = true
		}
	}
	old, now = old.resolved(), now.resolved()
	switch {
	case now != nil && now.ref != "":
		w.unresolved(now, now.Place)
	case old != nil && old.ref != "":
		w.unresolved(old, old.base())
	case absentOr(objectNode, old, now):
		return old, now, true
	case !equal(old, now):
		w.unmodelled(placeOf(old, now), "%s is not an object and changed", w.what)
	}
	return nil, nil, false
}

func (w walk) unresolved(n *node, at Place) {
	w.find(unknown, "reference-unresolved", at, "%s refers to %q, which is outside the repository, missing or unreadable", w.what, n.ref)
}

// each calls visit for each member of two maps, in order. It is for maps whose keys users choose.
func (w walk) each(old, now *node, visit func(key string, old, now *node)) {
	if old, now, ok := w.follow(old, now); ok {
		for key, member := range paired(old.members(), now.members()) {
			visit(key, member.old, member.now)
		}
	}
}

// rest reports each member that differs and is neither among those judged nor documentation.
// Every object that is compared ends here, which is what keeps an unmodelled difference from passing.
func (w walk) rest(old, now *node, judged ...string) {
	for key, member := range paired(old.members(), now.members()) {
		if !slices.Contains(judged, key) && !isDocumentation(key) {
			w.same(key, member.old, member.now)
		}
	}
}

func (w walk) same(key string, old, now *node) {
	if !(&likeness{prose: !strings.HasPrefix(key, "x-")}).holds(old, now) {
		w.unmodelled(placeOf(old, now), "%q of %s changed", key, w.what)
	}
}

// isDocumentation holds for the keywords that no message on the wire depends on. Any other extension may configure a gateway.
func isDocumentation(keyword string) bool {
	switch keyword {
	case "description", "summary", "title", "example", "examples", "externalDocs", "tags", "info", "deprecated", "$comment",
		"markdownDescription", "enumDescriptions", "markdownEnumDescriptions", "deprecationMessage",
		"x-codeSamples", "x-code-samples", "x-displayName", "x-tagGroups", "x-logo", "x-example", "x-examples", "x-summary",
		"x-enumDescriptions", "x-enum-descriptions", "x-badges":
		return true
	}
	return false
}

// definitions compares those of a section that no use has led to. Something else may use them, in either direction.
func (w walk) definitions(old, now *node, compare func(w walk, old, now *node)) {
	w.each(old, now, func(name string, old, now *node) {
		w := w.at("%s", name).going(bothWays)
		if cmp.Or(old, now).named {
			w = w.on(name)
		}
		switch {
		case old == nil:
			w.find(compatible, "definition-added", now.Place, "the definition %s was added", name)
		case now == nil:
			w.find(mayBreak, "definition-removed", old.base(), "the definition %s was removed, which generated code or another document may name", name)
		case !w.judged[old] || !w.judged[now]:
			compare(w, old, now)
		}
	})
}

// unjudged is the comparison of a definition that has no meaning apart from its use.
func (w walk) unjudged(old, now *node) {
	if !equalButForProse(old, now) {
		w.unmodelled(now.Place, "%s changed", w.what)
	}
}

package compat

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/report"
)

// reading is one way to understand a schema. Readings differ on "nullable", and on the keywords beside "$ref".
type reading int

const (
	// asTools is how generators and many validators read any dialect: each keyword counts wherever it stands.
	asTools reading = iota
	// asOpenAPI30 ignores what stands beside "$ref", and "nullable" only widens a "type" beside it.
	asOpenAPI30
	// asDraft7 is JSON Schema up to draft 7, and AsyncAPI. It ignores "nullable", and what stands beside "$ref".
	asDraft7
	// asDraft2019 is JSON Schema from 2019-09, and OpenAPI from 3.1. It ignores "nullable".
	asDraft2019
)

// specifiedReading returns the reading that a document's own specification gives its schemas.
func specifiedReading(root *node) reading {
	dialect := root.get("$schema").value() + root.get("jsonSchemaDialect").value()
	switch {
	case minorOf(root.get("openapi").value()) == "3.0":
		return asOpenAPI30
	case root.get("asyncapi") != nil, strings.Contains(dialect, "/draft-0"):
		return asDraft7
	}
	return asDraft2019
}

// get returns the value of a schema's keyword, unless the reading ignores it.
func (r reading) get(n *node, keyword string) *node {
	hiddenByReference := (r == asOpenAPI30 || r == asDraft7) && n.ref != "" && keyword != "$ref"
	return n.get(keyword).onlyIf(!hiddenByReference)
}

// schema compares two schemas as tools read them, and again as their specification does. A consumer may do either.
func (w walk) schema(old, now *node) {
	start := len(*w.findings)
	w.subschemas([]*node{old}, []*node{now})
	specified := specifiedReading(w.roots.now)
	if specified != specifiedReading(w.roots.old) {
		return // The change of dialect is a finding already.
	}
	byTools := (*w.findings)[start:]
	strict := w
	strict.judge = newJudge().about(w.subject)
	strict.reading = specified
	strict.subschemas([]*node{old}, []*node{now})
	for _, found := range *strict.findings {
		isKnown := slices.ContainsFunc(byTools, func(other report.ContractFinding) bool {
			return other.Code == found.Code && other.Path == found.Path && other.Line == found.Line &&
				other.Verdict.Compare(found.Verdict) >= 0
		})
		if found.Verdict != compatible && !isKnown {
			found.Message += specified.explanation()
			*w.findings = append(*w.findings, found)
		}
	}
}

// explanation says why a finding holds only in this reading.
func (r reading) explanation() string {
	switch r {
	case asOpenAPI30:
		return "; OpenAPI 3.0 ignores what stands beside $ref, and its nullable only widens a type beside it"
	case asDraft7:
		return "; this dialect ignores nullable, and what stands beside $ref"
	default:
		return "; this dialect ignores nullable"
	}
}

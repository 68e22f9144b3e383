package compat

import (
	"github.com/tracemark/tracemark/trace/report"
	"github.com/tracemark/tracemark/trace/words"
)

// advice says what to validate, for each verdict among the findings but compatible.
func advice(c report.Contract) []string {
	steps := []string{}
	add := func(verdict report.Compatibility, step string) {
		var subjects []string
		for _, f := range c.Findings {
			if f.Verdict == verdict {
				subjects = append(subjects, f.Subject)
			}
		}
		if named := without(sortedSet(subjects), []string{""}); len(named) > 0 {
			steps = append(steps, step+": "+words.Some(named))
		} else if len(subjects) > 0 {
			steps = append(steps, step)
		}
	}
	add(breaking, "update every consumer first, or release this as a new major version")
	add(report.Incomparable, "convert the base to the new format in a change of its own, or compare the two by hand")
	add(unknown, "judge by hand what was not read or not modelled")
	add(mayBreak, "check whether any consumer relies on what may break")
	if len(steps) > 0 {
		steps = append(steps, trial(c.Format))
	}
	return steps
}

// trial is the test that would settle a verdict.
func trial(format report.ContractFormat) string {
	switch format {
	case report.FormatProtobuf:
		return "build the generated code of each consumer, and exchange messages between the old and the new build"
	case report.FormatGraphQL:
		return "validate the clients' stored operations against the new schema"
	case report.FormatAsyncAPI, report.FormatJSONSchema:
		return "validate recorded messages against the new schema, and new messages against the old one"
	case report.FormatManifest:
		return "install the package into a consumer, and run that consumer's tests"
	case report.FormatSQL:
		return "apply the migration to a copy of real data, and run the previous release against it"
	default:
		return "run the tests of each client of the previous release against the new service"
	}
}

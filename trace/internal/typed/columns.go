package typed

import (
	"slices"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/words"
)

// Role is what a column beside a result says of the run.
type Role int

// The roles.
const (
	// Other is any column that is not understood.
	Other Role = iota
	Result
	// Status may hold a result, or something else.
	Status
	// Expected holds what should happen, which may be a failure.
	Expected
	Date
	// Time is that of the day beside a date, and may be a measurement elsewhere.
	Time
	Build
	Tester
	Note
	// Step and Variant name one of the things that must all pass: a part of the protocol, or a platform.
	Step
	Variant
	// Counter numbers the rows or the steps.
	Counter
	// Equipment names what the run was made with.
	Equipment
)

// RoleOf returns the role of a column, or of a field, by its name.
func RoleOf(name string) Role {
	name = words.Key(name)
	for _, known := range roles {
		if known.names().MatchString(name) {
			return known.role
		}
	}
	return Other
}

var roles = []struct {
	role  Role
	names func() *lazy.Pattern
}{
	{Expected, lazy.Regexp(`expect|criteri|^then$|^should|^soll|erwart|attendu|esperad`)},
	{Result, lazy.Regexp(`^(?:(?:test )?(?:result|outcome|verdict)s?(?: ?\(.*\))?|pass ?/ ?fail|p ?/ ?f)$`)},
	{Date, lazy.Regexp(`^(?:(?:test |run )?date|(?:tested|executed) on)$`)},
	{Time, lazy.Regexp(`^time$`)},
	{Status, lazy.Regexp(`\b(?:status|state)\b`)},
	{Build, lazy.Regexp(`^(?:run|build|release|commit|firmware|fw|sw|(?:(?:firmware|software|fw|sw) )?version)$`)},
	{Tester, lazy.Regexp(`^(?:tester|initials|(?:(?:tested|executed|run) )?by)$`)},
	{Note, lazy.Regexp(`^(?:(?:note|remark|comment)s?|actual(?: results?)?|evidence)$`)},
	{Step, lazy.Regexp(`\b(?:step|action|scenario)s?\b`)},
	{Variant, lazy.Regexp(`\b(?:platform|os|operating system|browser|environment|configuration|variant)s?\b`)},
	{Counter, lazy.Regexp(`^(?:#|no\.?|nr\.?)$`)},
	{Equipment, lazy.Regexp(`^(?:device|unit|serial(?: number)?|rig|equipment)$`)},
}

// IsResultColumn is IsResultField for a column of an execution log, which has more names.
func IsResultColumn(name string) bool { return RoleOf(name) == Result }

// NamesRun reports whether a field of that name, beside a result, tells one run from another.
func NamesRun(name string) bool {
	return slices.Contains([]string{"date", "test date", "run date", "tested on", "executed on", "run", "build"},
		words.Key(name))
}

// IsRunDetail reports whether a field of that name, beside a result, belongs to the run and not to the item.
func IsRunDetail(name string) bool {
	details := []string{"tester", "tested by", "executed by", "run by", "actual", "actual result", "evidence"}
	return NamesRun(name) || slices.Contains(details, words.Key(name))
}

package enrich

// GapKind says in which way an answer falls short.
type GapKind string

// The kinds of gap.
const (
	// Missing is a program, an index or an anchor that is not there.
	Missing GapKind = "missing"
	// Stale is an index that does not match the files.
	Stale GapKind = "stale"
	// Incompatible is a program that failed, or whose answer cannot be read or trusted.
	Incompatible GapKind = "incompatible"
	// TimedOut is a run that was stopped.
	TimedOut GapKind = "timed-out"
	// Truncated is an answer that met a bound.
	Truncated GapKind = "truncated"
)

// Gap is something that CodeGraph did not tell. Its words never quote the program's
// errors, which may hold source text and the paths of a machine.
type Gap struct {
	Kind            GapKind
	Message, Remedy string
}

const install = `"npm install -g @colbymchenry/codegraph@` + oldestVersion + `"`

func stale(message, command string) *Gap {
	return &Gap{Stale, message, `run "codegraph ` + command + `"`}
}

func incompatible(message string) *Gap {
	return &Gap{Incompatible, message, `see whether "codegraph status" works, or install a version that is known to, with ` + install}
}

func unreadable(query string) *Gap {
	return incompatible(`"codegraph ` + query + `" did not print the JSON that tracemark reads`)
}

func truncated(message string) *Gap {
	return &Gap{Truncated, "CodeGraph's answer is cut short: " + message, "ask about a narrower target, or leave out --codegraph"}
}
